import {
  CascadedShadowGenerator,
  ClusteredLightContainer,
  Color3,
  ImageSourceBlock,
  InputBlock,
  Matrix,
  Plane,
  PointLight,
  Scene,
  Texture,
  Vector3,
} from "@babylonjs/core";
import { environment } from "../shading/ball.js";
import { PRESETS } from "../../../src/options/presets.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { expectSame, litScene, pair, shootWith } from "./kit.js";

pixelTest("a graph gives the plugin's pixels for every preset, under four lights with shadows", async (stage) => {
  const { scene } = litScene(stage);
  const { standard, plugin, graph, block } = pair(scene);
  let previous;
  for (const preset of Object.keys(PRESETS)) {
    plugin.set({ preset });
    block.set({ preset });
    const picture = await shootWith(stage, graph);
    await expectSame(picture, await shootWith(stage, standard), preset);
    if (previous) expect(picture.differences(previous, 1), `${preset} is a new picture`).to.be.above(300);
    previous = picture;
  }
});

const picture = (scene, texels) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: texels.length, height: 1 });
  texels.forEach((fillStyle, x) => Object.assign(canvas.getContext("2d"), { fillStyle }).fillRect(x, 0, 1, 1));
  return new Texture(canvas.toDataURL(), scene, true, true, Texture.NEAREST_SAMPLINGMODE);
};

const input = (value) => Object.assign(new InputBlock("driver"), { value });

pixelTest("shade colour, ramp, specular, matcap and hatching are the plugin's too", async (stage) => {
  const { scene, ball } = litScene(stage, ["sky"]);
  // The matcap and a light fixed to the camera depend on handedness.
  scene.useRightHandedSystem = stage.backend === "webgpu";
  ball.scaling.y = 0.7;
  const { standard, plugin, graph, block } = pair(scene);
  const stripes = picture(scene, ["#315", "#c66", "#fea", "#fff"]);
  let previous = await shootWith(stage, graph);
  // Each is added to those before, so that they are also seen to work together.
  for (const [label, options] of Object.entries({
    "shade and specular": { shade: { texture: stripes }, specular: { size: 0.4 }, lightDirection: true },
    "matcap and hatching": { matcap: { texture: stripes, color: "#444" }, hatching: { space: "uv", spacing: 60 } },
    ramp: {
      ramp: stripes,
      shade: false,
      hatching: { space: "screen", spacing: 6 },
      specular: { hair: { along: "v" } },
    },
  })) {
    plugin.set(options);
    block.set(options);
    const actual = await shootWith(stage, graph);
    await expectSame(actual, await shootWith(stage, standard), label);
    expect(actual.differences(previous, 1), label).to.be.above(300);
    previous = actual;
  }
});

pixelTest("connected inputs take the place of the properties, and switch their group on", async (stage) => {
  const { scene } = litScene(stage, ["sky"]);
  const { standard, plugin, graph, block } = pair(scene);
  const [count, threshold, color] = [input(2), input(0.5), input(new Color3(0.4, 0, 0.2))];
  const image = Object.assign(new ImageSourceBlock("image"), { texture: picture(scene, ["#f00", "#0f0"]) });
  count.output.connectTo(block.inputFor("bands"));
  threshold.output.connectTo(block.inputFor("rimThreshold"));
  color.output.connectTo(block.inputFor("rimColor"));
  image.source.connectTo(block.inputFor("shadeTexture"));
  graph.build();
  for (const bands of [1, 2, 3, 6, 16]) {
    count.value = bands;
    if (bands === 6) image.texture = picture(scene, ["#00f", "#fff"]);
    plugin.set({ bands, rim: { threshold: 0.5, color: color.value }, shade: { texture: image.texture } });
    await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), `${bands} bands`);
  }
});

pixelTest("a block takes one light, and follows a change of it", async (stage) => {
  const { scene, sun } = litScene(stage, ["sky"]);
  const { standard, graph, block } = pair(scene);
  const sky = scene.getLightByName("sky");
  for (const [light, other] of [
    [sun, sky],
    [sky, sun],
  ]) {
    block.light = light;
    const actual = await shootWith(stage, graph);
    other.setEnabled(false);
    await expectSame(actual, await shootWith(stage, standard), light.name);
    other.setEnabled(true);
  }
});

pixelTest("the texture, normal map, fog and image processing act as on StandardMaterial", async (stage) => {
  const { scene } = litScene(stage, ["sky"]);
  scene.getMeshByName("ground").scaling.setAll(3);
  Object.assign(scene, { fogMode: Scene.FOGMODE_LINEAR, fogStart: 3, fogEnd: 12, fogColor: new Color3(0.2, 0.5, 0.4) });
  scene.imageProcessingConfiguration.exposure = 1.4;
  const { standard, graph } = pair(scene);
  graph.getBlockByName("baseTexture").texture = standard.diffuseTexture = picture(scene, ["#f88", "#8f8", "#fff"]);
  graph.getBlockByName("normalMap").texture = standard.bumpTexture = picture(scene, ["#c080e0", "#4060e0"]);
  await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "surface");
});

pixelTest("a clip plane and stretched thin instances act as on StandardMaterial", async (stage) => {
  const { scene, ball } = litScene(stage, []);
  const { standard, graph } = pair(scene);
  scene.clipPlane = new Plane(1, 0, 0, -0.6);
  ball.thinInstanceAdd(Matrix.Scaling(1, 0.4, 1));
  await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "clipped");
});

pixelTest(
  "cascaded shadows, clustered lights and an environment light a graph as they do the plugin",
  async (stage) => {
    const { scene, sun, ball, camera } = litScene(stage, []);
    const { standard, graph } = pair(scene);
    const compare = async (label) => expectSame(await shootWith(stage, graph), await shootWith(stage, standard), label);
    camera.maxZ = 20;
    sun.getShadowGenerator().dispose();
    Object.assign(new CascadedShadowGenerator(128, sun), { numCascades: 2 }).addShadowCaster(ball);
    const lamp = Object.assign(new PointLight("lamp", new Vector3(2, 0, -2), scene), { range: 5 });
    const cluster = new ClusteredLightContainer("cluster", [lamp], scene);
    await compare("cascades and clusters");
    sun.dispose();
    cluster.dispose();
    scene.environmentTexture = environment(scene, [255, 60, 60, 60, 60, 60]);
    await compare("environment");
  },
);
