import {
  Color3,
  CreateBox,
  DirectionalLight,
  HemisphericLight,
  PointLight,
  RawTexture,
  ShadowGenerator,
  SpotLight,
  Vector3,
} from "@babylonjs/core";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, compare, EYE, KINDS } from "./ball.js";

const COLOR = new Color3(0.9, 0.7, 0.5);
const TEXEL = new Color3(0.8, 1, 0.6);
const ALBEDO = COLOR.multiply(TEXEL);
const AMBIENT = new Color3(0.05, 0.1, 0.15);
const INK = new Color3(0.2, 0.1, 0.9);

const LEVELS = {
  fresnelInk: (facing) => (facing * 0.5 + 0.5 > 0.7 ? 1 : 0.3),
  halfLambert: (facing) => Math.ceil(5 * (facing * 0.5 + 0.5)) / 5,
  lambertOutline: (facing) => Math.max(facing, 0),
};

/** Adds one light of each kind, and returns their summed light at a point of the ball. */
function addLights(scene, kind) {
  const sun = new DirectionalLight("sun", new Vector3(1, 0, 0), scene);
  sun.position.set(-5, 0, 0);
  sun.diffuse = new Color3(0.4, 0.3, 0.2);
  const sky = new HemisphericLight("sky", new Vector3(0.3, 1, 0).normalize(), scene);
  sky.diffuse = new Color3(0.2, 0.25, 0.3);
  sky.groundColor = new Color3(0.1, 0.05, 0);
  const lamp = new PointLight("lamp", new Vector3(2, -2, -2), scene);
  Object.assign(lamp, { intensity: kind === "PBR" ? 1.5 : 0.4, range: 8 });
  const spot = new SpotLight("spot", new Vector3(0, 0, -4), Vector3.Forward(), 0.35, 20, scene);
  Object.assign(spot, { intensity: 0.3, range: 10, falloffType: SpotLight.FALLOFF_STANDARD });

  // Out of view, and between the sun and the upper half of the ball.
  const blocker = CreateBox("blocker", { size: 3 }, scene);
  blocker.position.set(-3, 1.5, 0);
  const shadows = new ShadowGenerator(512, sun).addShadowCaster(blocker);
  shadows.usePercentageCloserFiltering = true;
  Object.assign(sun, { shadowMinZ: 0, shadowMaxZ: 10 });

  return (point: Vector3, level: (facing: number) => number) => {
    const toward = (light) => light.position.subtract(point).normalize();
    const distance = (light) => Vector3.Distance(light.position, point);
    const lampFalloff = kind === "PBR" ? distance(lamp) ** -2 : 1 - distance(lamp) / lamp.range;
    const cosine = -toward(spot).z;
    const spotFalloff = cosine < Math.cos(spot.angle / 2) ? 0 : cosine ** 20 * (1 - distance(spot) / spot.range);
    const white =
      lamp.intensity * lampFalloff * level(point.dot(toward(lamp))) +
      spot.intensity * spotFalloff * level(point.dot(toward(spot)));
    return Color3.Lerp(sky.groundColor, sky.diffuse, level(point.dot(sky.direction)))
      .add(sun.diffuse.scale(level(point.y > 0 ? Math.min(-point.x, -0.001) : -point.x)))
      .add(Color3.White().scale(white));
  };
}

for (const kind of KINDS) {
  pixelTest(`the reference presets match their formulas on ${kind}`, async (stage) => {
    const { scene, ball, material } = ballScene(stage, kind, COLOR);
    const texels = Uint8Array.from([...TEXEL.asArray(), 1], (value) => value * 255);
    material[kind === "PBR" ? "albedoTexture" : "diffuseTexture"] = RawTexture.CreateRGBATexture(texels, 1, 1, scene);
    material.ambientColor = Color3.White();
    scene.ambientColor = AMBIENT;
    ball.receiveShadows = true;
    const lightAt = addLights(scene, kind);
    const toon = new ToonMaterialPlugin(material, { preset: "unlitOutline" });

    expect(
      compare(await stage.shoot(scene), () => ALBEDO),
      "unlitOutline",
    ).to.be.at.most(3);

    for (const [preset, level] of Object.entries(LEVELS)) {
      toon.set({ preset, ...(preset === "fresnelInk" && { rim: { color: INK, threshold: 0.4 } }) });
      const error = compare(await stage.shoot(scene), (point) => {
        const isInk = preset === "fresnelInk" && Math.abs(point.dot(EYE.subtract(point).normalize())) <= 0.4;
        const albedo = isInk ? INK : ALBEDO;
        const lit = albedo.multiply(lightAt(point, level));
        // Babylon's ambient light scales the texture on Standard, and the linear albedo on PBR.
        return kind === "PBR"
          ? lit.toLinearSpace().add(albedo.toLinearSpace().multiply(AMBIENT)).toGammaSpace()
          : lit.add((isInk ? INK : TEXEL).multiply(AMBIENT));
      });
      expect(error, preset).to.be.at.most(3);
    }
  });

  pixelTest(`bands, band space and the light rim match their formulas on ${kind}`, async (stage) => {
    const { scene, material } = ballScene(stage, kind, COLOR);
    new DirectionalLight("sun", new Vector3(1, 0, 0), scene);
    const toon = new ToonMaterialPlugin(material);
    await stage.shoot(scene);
    const even = (count, point) => Math.ceil(count * (0.5 - 0.5 * point.x)) / count;

    for (const bands of [1, 2, 4, 7, 16]) {
      toon.bands = bands;
      // One frame, with no wait: a new band count needs no new shader.
      expect(
        compare(stage.frame(scene), (point) => COLOR.scale(even(bands, point))),
        `${bands}`,
      ).to.be.at.most(1);
    }

    toon.set({ bands: 4, bandSpace: "linear", rim: { color: INK, threshold: 0.5 } });
    const error = compare(await stage.shoot(scene), (point) => {
      const rim = point.dot(EYE.subtract(point).normalize()) <= 0.5 ? INK : Color3.Black();
      return COLOR.toLinearSpace().scale(even(4, point)).add(rim.toLinearSpace()).toGammaSpace();
    });
    expect(error).to.be.at.most(2);
  });
}
