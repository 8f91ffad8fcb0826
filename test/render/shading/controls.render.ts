import { Color3, DirectionalLight, HemisphericLight, Scalar, Vector3 } from "@babylonjs/core";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, compare, EYE, KINDS, textureOf } from "./ball.js";

const COLOR = new Color3(0.6, 0.5, 0.4);
const [RED, GREEN, BLUE, GREY] = ["#cc3333", "#33cc66", "#3366cc", "#666666"].map((hex) => Color3.FromHexString(hex));
const [BLACK, WHITE] = [Color3.Black(), Color3.White()];
const TO_SUN = new Vector3(-0.8, 0.36, -0.48);
const TWO = [{ upTo: 0.5, level: 0.5 }, { level: 1 }];

const { Clamp } = Scalar;
const h = (point, toLight = TO_SUN) => point.dot(toLight) * 0.5 + 0.5;
const two = (value) => COLOR.scale(value > 0.5 ? 1 : 0.5);
const viewOf = (point) => EYE.subtract(point).normalize();

/** A sunlit ball whose first UV set is its x and y, from 0 to 1, and whose second is its y and x. */
function rig(stage, kind) {
  const parts = ballScene(stage, kind, COLOR);
  const { scene, ball, material } = parts;
  const positions = ball.getVerticesData("position");
  const project = (...axes) =>
    Array.from({ length: positions.length / 3 }, (_, i) =>
      axes.map((axis) => 0.5 + positions[3 * i + axis] / 2),
    ).flat();
  ball.setVerticesData("uv", project(0, 1));
  ball.setVerticesData("uv2", project(1, 0));
  const sun = new DirectionalLight("sun", TO_SUN.negate(), scene);
  const toon = new ToonMaterialPlugin(material);
  async function check(name, options, formula) {
    toon.set({ preset: "default", bands: TWO, ...options });
    expect(compare(await stage.shoot(scene), formula), name).to.be.at.most(3);
  }
  return { ...parts, sun, toon, check, halves: (left, right) => textureOf(scene, [left, right]) };
}

for (const kind of KINDS) {
  pixelTest(`band colours, softness, ramp, shade and threshold map match their formulas on ${kind}`, async (stage) => {
    const { scene, check, halves } = rig(stage, kind);

    const bands = [
      { upTo: 0.4, level: 0.5, color: BLUE },
      { level: 1, color: RED },
    ];
    await check("colours", { bands, softness: 0.3 }, (point) =>
      COLOR.multiply(Color3.Lerp(BLUE.scale(0.5), RED, Clamp((h(point) - 0.4) / 0.3 + 0.5))),
    );

    const texels = [BLUE, GREEN, RED, WHITE];
    const ramp = textureOf(scene, texels);
    await check("hard ramp", { ramp }, (point) => COLOR.multiply(texels[Math.floor(4 * h(point))]));
    ramp.updateSamplingMode(2);
    await check("filtered ramp", { ramp }, (point) => {
      const at = Clamp(4 * h(point) - 0.5, 0, 2.9999);
      return COLOR.multiply(Color3.Lerp(texels[Math.floor(at)], texels[Math.floor(at) + 1], at % 1));
    });

    const texture = Object.assign(halves(WHITE, GREY), { uOffset: 0.25, wrapU: 0 });
    const thresholdMap = { texture: Object.assign(halves(BLACK, WHITE), { coordinatesIndex: 1 }), scale: 0.4 };
    await check("shade", { bands: 3, shade: { color: BLUE, texture }, thresholdMap }, (point) => {
      const shade = COLOR.multiply(BLUE).multiply(point.x < -0.5 ? WHITE : GREY);
      return Color3.Lerp(shade, COLOR, Clamp(Math.floor(3 * (h(point) + 0.2 * Math.sign(point.y))), 0, 2) / 2);
    });
  });

  pixelTest(`highlight, rim and matcap match their formulas on ${kind}`, async (stage) => {
    const { scene, check, halves } = rig(stage, kind);
    const mask = halves(WHITE, GREY);
    const masked = (color, point) => color.multiply(point.x < 0 ? WHITE : GREY);

    const rim = { color: GREEN, mask, threshold: 0.5, softness: 0.3, power: 2, bias: 0.5 };
    await check("highlight and rim", { specular: { color: BLUE, size: 0.7, mask }, rim }, (point) => {
      const isGleam = Vector3.Distance(point, viewOf(point).add(TO_SUN).normalize()) < 0.7 && h(point) > 0.5;
      const fade = Clamp(1 - (point.dot(viewOf(point)) - 0.5) / 0.3) ** 2 * (h(point) > 0.5 ? 1 : 0.5);
      return two(h(point)).add(masked(GREEN.scale(fade).add(isGleam ? BLUE : BLACK), point));
    });

    const matcap = { texture: textureOf(scene, [RED, GREEN], [BLUE, WHITE]), mode: "multiply", mask };
    await check("matcap", { matcap }, (point) => {
      const texel = point.y > 0 ? (point.x < 0 ? RED : GREEN) : point.x < 0 ? BLUE : WHITE;
      return two(h(point)).multiply(Color3.Lerp(WHITE, texel, point.x < 0 ? 1 : 0.4));
    });
  });

  pixelTest(`summed, linear light with a shade colour, ambient sky, matcap and rim on ${kind}`, async (stage) => {
    const { scene, sun, check } = rig(stage, kind);
    sun.diffuse = new Color3(0.8, 0.7, 0.6);
    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    Object.assign(sky, { diffuse: BLUE.scale(0.4), groundColor: RED.scale(0.2) });
    const options = {
      lights: "summed",
      bandSpace: "linear",
      bands: [{ upTo: 0.6, level: 0 }, { level: 1 }],
      softness: 0.25,
      shade: { color: RED, mode: "replace" },
      ambientSky: { evenness: 0.3 },
      matcap: { texture: textureOf(scene, [GREY]), color: GREEN, lit: 1 },
      rim: { color: BLUE, threshold: 0.1, softness: 1, power: 3, lit: 1 },
    };
    await check("all terms", options, (point) => {
      const [albedo, shade, grey, green, blue] = [COLOR, RED, GREY, GREEN, BLUE].map((color) => color.toLinearSpace());
      const direct = Color3.Lerp(shade, albedo, Clamp(0.5 + (point.dot(TO_SUN) - 0.2) / 0.5)).multiply(sun.diffuse);
      const ambient = Color3.Lerp(sky.groundColor, sky.diffuse, 0.5 + 0.35 * point.y);
      const glow = grey.multiply(green).add(blue.scale(Clamp(1.1 - point.dot(viewOf(point))) ** 3));
      return direct
        .add(albedo.multiply(ambient))
        .add(glow.multiply(sun.diffuse.add(ambient)))
        .toGammaSpace();
    });
  });
}

pixelTest("a hair highlight rings the strands", async (stage) => {
  const { check } = rig(stage, "Standard");
  // The way in which each runs over the ball's front.
  const strands = {
    up: (point) => Vector3.Up().subtract(point.scale(point.y)),
    u: (point) => new Vector3(-point.z, 0, point.x),
    v: (point) => new Vector3(0, -point.z, point.y),
  };
  for (const [along, wayAt] of Object.entries(strands)) {
    await check(along, { specular: { color: GREY, size: 0.15, hair: { along, shift: 0.2 } } }, (point) => {
      const strand = wayAt(point).normalize().add(point.scale(0.2)).normalize();
      const isGleam = Math.abs(strand.dot(viewOf(point).add(TO_SUN).normalize())) < 0.15 && h(point) > 0.5;
      return two(h(point)).add(isGleam ? GREY : BLACK);
    });
  }
});

pixelTest(
  "a fixed direction and light limits match their formulas, from any side and in either hand",
  async (stage) => {
    const { scene, camera, ball, sun, check } = rig(stage, "Standard");
    const toward = new Vector3(0.6, 0.64, 0.48);
    await check("world", { lightDirection: { toward, space: "world" } }, (point) => two(h(point, toward)));

    const matcap = { texture: textureOf(scene, [GREY, BLACK], [BLACK, BLACK]) };
    const options = { lightDirection: { toward }, lightLimits: { min: 0.3, max: 0.8 }, matcap, lights: "summed" };
    for (const [intensity, dark, lit] of [
      [1.2, 0.6, 0.8],
      [0.4, 0.3, 0.4],
    ]) {
      sun.intensity = intensity;
      camera.alpha += 1;
      scene.useRightHandedSystem = intensity < 1;
      camera.getProjectionMatrix(true);
      if (intensity < 1) ball.flipFaces();
      await check(`camera, ${intensity}`, options, (point) =>
        COLOR.scale(h(point, new Vector3(0.6, 0.64, -0.48)) > 0.5 ? lit : dark).add(
          point.x < 0 && point.y > 0 ? GREY : BLACK,
        ),
      );
    }
  },
);

pixelTest("a band edge is anti-aliased over about a pixel", async (stage) => {
  const { scene, toon } = rig(stage, "Standard");
  const ramp = textureOf(scene, [WHITE.scale(0.5), WHITE]);
  for (const options of [{ bands: TWO }, { ramp }]) {
    toon.set(options);
    const picture = await stage.shoot(scene);
    const perRow = picture.count(([red], _, y) => y >= 28 && y < 68 && red > 79 && red < 151) / 40;
    expect(perRow).to.be.within(0.6, 1.8);
  }
});
