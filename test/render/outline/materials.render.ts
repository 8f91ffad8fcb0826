import {
  Color3,
  HemisphericLight,
  MaterialPluginBase,
  MeshBuilder,
  NodeMaterial,
  PBRMaterial,
  ShaderMaterial,
  Vector3,
} from "@babylonjs/core";
import * as library from "@babylonjs/materials";
import { GLSL, inLanguage, WGSL } from "../../../src/engine/dialect.js";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ball, beforeAndAfter, box, countDraws, expectEven, expectEvenLine, moved, paint, rig, turned } from "./kit.js";

const languageOf = (stage) => (stage.backend === "webgpu" ? WGSL : GLSL);

class Sway extends MaterialPluginBase {
  constructor(material) {
    super(material, "Sway", 200, { SWAY: true }, true, true);
  }
  isCompatible() {
    return true;
  }
  getCustomCode(stage) {
    return stage === "vertex" ? { CUSTOM_VERTEX_UPDATE_WORLDPOS: "worldPos.x += 0.5 * sin(2.0 * worldPos.y);" } : null;
  }
}

const unlitPbr = (scene) => Object.assign(new PBRMaterial("pbr", scene), { unlit: true, albedoColor: Color3.Green() });

pixelTest("the line follows vertices that another plugin moves", async (stage) => {
  for (const isPbr of [false, true]) {
    const { scene } = stage.scene({ width: 160 });
    const mesh = paint(MeshBuilder.CreateCylinder("reed", { height: 2.4, diameter: 0.5, subdivisions: 24 }));
    if (isPbr) mesh.material = unlitPbr(scene);
    new Sway(mesh.material);
    mesh.material.freeze();
    await expectEvenLine(stage, scene, { label: "sway" });
  }
});

pixelTest("the line follows inflate, on a skinned mesh too, and is batched again without it", async (stage) => {
  const { scene } = stage.scene({ width: 160, distance: 6 });
  const [still, bent] = [moved(ball(1), -1.2), moved(ball(1), 1.2)];
  bent.material = still.material;
  rig(bent, 3)(0.4);
  const toon = new ToonMaterialPlugin(still.material, { lighting: "unlit", inflate: 0.3 });
  await expectEvenLine(stage, scene, { label: "inflate" });
  expect(countDraws(stage, scene)).to.equal(4);
  toon.inflate = 0;
  await expectEvenLine(stage, scene, { label: "deflated" });
  expect(countDraws(stage, scene)).to.equal(3);
});

pixelTest("a ShaderMaterial that moves its vertices gets its line", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const shaderLanguage = languageOf(stage);
  const vertex = `
attribute position: vec3f;
uniform worldViewProjection: mat4x4f;
uniform stretch: f32;
@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  vertexOutputs.position = uniforms.worldViewProjection * vec4f(vertexInputs.position * vec3f(uniforms.stretch, 0.5, 1.0), 1.0);
}`;
  const fragment = `
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  fragmentOutputs.color = vec4f(0.0, 1.0, 0.0, 1.0);
}`;
  const sources = {
    vertexSource: inLanguage(shaderLanguage, vertex),
    fragmentSource: inLanguage(shaderLanguage, fragment),
  };
  const options = { attributes: ["position"], uniforms: ["worldViewProjection", "stretch"], shaderLanguage };
  turned(box()).material = new ShaderMaterial("custom", scene, sources, options).setFloat("stretch", 1.5);
  await expectEvenLine(stage, scene, { label: "shader material" });
});

pixelTest(
  "so does one written in GLSL 3",
  async (stage) => {
    const { scene } = stage.scene({ width: 160 });
    const vertexSource = `#version 300 es
in vec3 position;
uniform mat4 worldViewProjection;
out float height;
void main() { height = position.y; gl_Position = worldViewProjection * vec4(position * 0.8, 1.0); }`;
    const fragmentSource = `#version 300 es
precision highp float;
in float height;
out vec4 result;
void main() { if (height > 5.0) discard; result = vec4(0.0, 1.0, 0.0, 1.0); }`;
    turned(box()).material = new ShaderMaterial(
      "custom",
      scene,
      { vertexSource, fragmentSource },
      { attributes: ["position"], uniforms: ["worldViewProjection"] },
    );
    await expectEvenLine(stage, scene, { label: "glsl 3" });
  },
  { only: "webgl2" },
);

pixelTest("a NodeMaterial gets its line", async (stage) => {
  const { scene } = stage.scene({ width: 160 });
  const material = new NodeMaterial("graph", scene, { shaderLanguage: languageOf(stage) });
  material.setToDefault();
  material.build();
  material.getBlockByName("color").value.set(0, 1, 0, 1);
  turned(box()).material = material;
  await expectEvenLine(stage, scene, { label: "node material" });
});

for (const name of ["Cell", "Gradient", "Simple", "Normal", "Grid", "Fur"]) {
  pixelTest(`${name}Material gets its line`, async (stage) => {
    const { scene } = stage.scene({ width: 128 });
    new HemisphericLight("sky", Vector3.Up(), scene);
    const mesh = ball();
    mesh.material = Object.assign(new library[`${name}Material`](name, scene), {
      highLevelFur: false,
      furLength: 0.02,
    });
    const { bare, inked } = await beforeAndAfter(stage, scene);
    // These cannot be painted flat green, so the picture is: whatever is not the background is the body.
    for (const picture of [inked, bare]) {
      const { data } = picture.image;
      for (let i = 0; i < data.length; i += 4) {
        const color = data.subarray(i, i + 3);
        if (!["0,0,255", "255,0,0"].includes(color.join())) color.set([0, 255, 0]);
      }
    }
    expectEven({ bare, inked }, { label: name });
  });
}

pixelTest("plain Standard, PBR and library materials share one batched draw", async (stage) => {
  const { scene } = stage.scene({ distance: 8 });
  moved(ball(1), -2);
  const skinned = moved(ball(1), 0);
  skinned.material = unlitPbr(scene);
  rig(skinned, 2);
  moved(ball(1), 2).material = new library.CellMaterial("cell", scene);
  await beforeAndAfter(stage, scene);
  expect(countDraws(stage, scene)).to.equal(4);
});
