import * as BABYLON from "@babylonjs/core";
import { createToonNodeMaterial } from "../../../src/nodes/createToonNodeMaterial.js";
import { ToonBandsBlock } from "../../../src/nodes/toonBandsBlock.js";
import { ToonLightBlock } from "../../../src/nodes/toonLightBlock.js";
import { ToonRimBlock } from "../../../src/nodes/toonRimBlock.js";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { ballScene, compare } from "../shading/ball.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { COLOR, expectSame, feed, litScene, pair, shootWith } from "./kit.js";

const { AddBlock, Color3, ColorMergerBlock, ColorSplitterBlock, LightBlock, NodeMaterial, VectorSplitterBlock } =
  BABYLON;

/** Gives a block the position and normal of a graph from createToonNodeMaterial. */
function place(block, graph) {
  graph.getBlockByName("worldPosition").output.connectTo(block.worldPosition);
  graph.getBlockByName("perturbNormal").output.connectTo(block.worldNormal);
  return block;
}

function show(graph, output) {
  feed(graph.getBlockByName("fog").input, output);
  graph.build(false, true, true);
}

pixelTest("the default graph is white, also on a mesh without UVs", async (stage) => {
  const { scene, ball } = ballScene(stage, "Standard");
  new BABYLON.DirectionalLight("sun", BABYLON.Vector3.Right(), scene);
  ball.removeVerticesData("uv");
  ball.material = createToonNodeMaterial("graph", scene, { bands: 4 });
  const level = (point) => Color3.White().scale(Math.ceil(4 * (0.5 - 0.5 * point.x)) / 4);
  expect(compare(await stage.shoot(scene), level)).to.be.at.most(1);
});

pixelTest("ToonBandsBlock steps any value, live, also in a frozen material", async (stage) => {
  const { scene, ball } = ballScene(stage, "Standard");
  const graph = (ball.material = createToonNodeMaterial("graph", scene));
  const [split, bands] = [new VectorSplitterBlock("split"), new ToonBandsBlock("bands")];
  graph.getBlockByName("worldPosition").output.connectTo(split.xyzw);
  split.y.connectTo(bands.value);
  bands.bands = 3;
  show(graph, bands.rgb);
  const even = (point) => Color3.White().scale(Math.max(1, Math.ceil(3 * point.y)) / 3);
  expect(compare(await stage.shoot(scene), even)).to.be.at.most(1);

  graph.freeze();
  bands.bands = [{ upTo: 0.4, level: 1, color: "#f00" }, { level: 0.5 }];
  const tinted = (point) => (point.y > 0.4 ? Color3.Gray() : Color3.Red());
  expect(compare(await stage.shoot(scene), tinted)).to.be.at.most(1);
});

pixelTest("ToonRimBlock gives the plugin's rim: light after the lights, and ink before them", async (stage) => {
  const { scene } = litScene(stage, ["sky"]);
  const { standard, plugin, graph, block } = pair(scene);
  const [glow, ink] = [place(new ToonRimBlock("glow"), graph), place(new ToonRimBlock("ink"), graph)];
  const albedo = graph.getBlockByName("albedo").output;
  ink.set({ mode: "ink", threshold: 0, color: "#204" });
  glow.threshold = 0.5;
  albedo.connectTo(ink.diffuseColor);
  feed(block.diffuseColor, ink.output);
  block.diffuseOutput.connectTo(glow.diffuseColor);
  show(graph, glow.output);
  plugin.rim = { threshold: 0.5 };
  await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "light rim", 30);

  glow.color = "#000";
  ink.threshold = 0.5;
  plugin.rim = { mode: "ink", color: "#204" };
  await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "ink rim");
});

pixelTest("light blocks work beside a stock LightBlock and each other, with one light or all", async (stage) => {
  const { scene, sun } = litScene(stage, ["sky"]);
  const sky = scene.getLightByName("sky");
  const { standard, plugin, graph, block } = pair(scene);
  const [stock, second] = [place(new LightBlock("stock"), graph), place(new ToonLightBlock("second"), graph)];
  Object.assign(second, { light: sun, bands: 2 });
  // Red from the first toon block, green from the stock one, blue from the second toon block.
  const merger = new ColorMergerBlock("merger");
  Object.entries({ r: block, g: stock, b: second }).forEach(([channel, source]) => {
    const split = new ColorSplitterBlock(channel);
    source.diffuseOutput.connectTo(split.rgbIn);
    split[channel].connectTo(merger[channel]);
  });
  const white = Object.assign(new BABYLON.StandardMaterial("white", scene), { specularColor: Color3.Black() });
  const under = async (light, material) => {
    for (const each of scene.lights) each.setEnabled(!light || each === light);
    return shootWith(stage, material);
  };
  const red = await under(null, standard);
  plugin.bands = 2;
  standard.diffuseColor = Color3.White();
  const blue = await under(sun, standard);
  for (const light of [null, sky]) {
    const green = await under(light, white);
    stock.light = light;
    show(graph, merger.rgb);
    const actual = await under(null, graph);
    [red, green, blue].forEach((expected, i) => {
      const wrong = actual.count((color, x, y) => Math.abs(color[i] - expected.at(x, y)[i]) > 1);
      expect(wrong, `channel ${i}, stock light ${light?.name}`).to.be.at.most(4);
    });
  }
});

pixelTest("a graph draws the same after clone, Parse and generateCode", async (stage) => {
  const { scene, sun } = litScene(stage, ["sky"]);
  const graph = createToonNodeMaterial("graph", scene, { color: COLOR, bands: 2, shade: { color: "#36c" } });
  const [rim, bands, add] = [place(new ToonRimBlock("rim"), graph), new ToonBandsBlock("bands"), new AddBlock("add")];
  const block = Object.assign(graph.getBlockByName("toonLight"), { light: sun });
  rim.set({ color: "#080", threshold: 0.4 });
  bands.bands = [{ upTo: 0.5, level: 0.2 }, { level: 0.9 }];
  rim.factor.connectTo(bands.value);
  bands.output.connectTo(block.inputFor("specularSize"));
  block.diffuseOutput.connectTo(add.left);
  rim.output.connectTo(add.right);
  show(graph, add.output);
  const expected = await shootWith(stage, graph);

  const saved = JSON.parse(JSON.stringify(graph.serialize()));
  await expectSame(await shootWith(stage, graph.clone("clone")), expected, "clone", 0);
  await expectSame(
    await shootWith(stage, NodeMaterial.Parse(saved, scene, "", graph.shaderLanguage)),
    expected,
    "Parse",
    0,
  );
  NodeMaterial.UseNativeShaderLanguageOfEngine = true;
  const generated = new Function("BABYLON", `${graph.generateCode()}return nodeMaterial;`)(BABYLON);
  NodeMaterial.UseNativeShaderLanguageOfEngine = false;
  // Babylon writes no texture's level into code.
  generated.getBlockByName("normalMap").texture.level = graph.getBlockByName("normalMap").texture.level;
  await expectSame(await shootWith(stage, generated), expected, "generateCode", 0);
});

pixelTest("a graph made by hand needs only a position and a normal", async (stage) => {
  const { scene } = litScene(stage, ["sky"]);
  const standard = new BABYLON.StandardMaterial("standard", scene);
  const graph = new NodeMaterial("by hand", scene, { shaderLanguage: standard.shaderLanguage });
  graph.setToDefault();
  graph.build();
  await shootWith(stage, graph);
  const [light, normal] = [new ToonLightBlock("light"), new BABYLON.TransformBlock("worldNormal")];
  const position = graph.getBlockByName("WorldPos");
  new BABYLON.InputBlock("normal").setAsAttribute().output.connectTo(normal.vector);
  position.transform.connectedPoint.connectTo(normal.transform);
  normal.transformAsDirection = true;
  position.output.connectTo(light.worldPosition);
  normal.output.connectTo(light.worldNormal);
  const output = graph.getBlockByName("FragmentOutput");
  output.rgba.connectedPoint.disconnectFrom(output.rgba);
  light.diffuseOutput.connectTo(output.rgb);
  graph.build(false, true, true);
  new ToonMaterialPlugin(standard);
  await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "by hand");
});

pixelTest(
  "a graph bears what glTF brings: a texture that reads as linear, no indices and no normals",
  async (stage) => {
    const { scene } = litScene(stage, ["sky"]);
    const { standard, graph } = pair(scene);
    for (const mesh of scene.meshes) {
      mesh.convertToUnIndexedMesh().isUnIndexed = true;
      if (mesh.name === "box") mesh.removeVerticesData("normal");
    }
    const grey = (value) => BABYLON.RawTexture.CreateRGBATexture(Uint8Array.of(value, value, value, 255), 1, 1, scene);
    standard.diffuseTexture = grey(186);
    await shootWith(stage, graph);
    graph.getBlockByName("baseTexture").texture = Object.assign(grey(128), { gammaSpace: false });
    await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "glTF");
  },
);

pixelTest(
  "a frozen graph takes a change whose shader compiles in the background",
  async (stage) => {
    const { scene } = litScene(stage, ["sky"]);
    const { standard, plugin, graph, block } = pair(scene);
    await shootWith(stage, graph);
    graph.freeze();
    // As on a real GPU. Software rendering compiles at once.
    let isCompiled = false;
    stage.engine.getCaps().parallelShaderCompile = { COMPLETION_STATUS_KHR: 0 };
    stage.engine._isRenderingStateCompiled = (context) =>
      isCompiled && (stage.engine._finalizePipelineContext(context), true);
    block.rim = plugin.rim = { threshold: 0.5 };
    stage.frame(scene);
    isCompiled = true;
    await expectSame(await shootWith(stage, graph), await shootWith(stage, standard), "frozen");
  },
  { only: "webgl2", engine: {} },
);
