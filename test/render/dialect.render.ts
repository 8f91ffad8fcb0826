import { CreatePlane, ShaderMaterial } from "@babylonjs/core";
import { GLSL, inLanguage, WGSL } from "../../src/engine/dialect.js";
import { expect, pixelTest } from "./support/pixelTest.js";

const vertex = `
attribute position: vec3f;
varying side: f32;
@vertex
fn main(input: VertexInputs) -> FragmentInputs {
  vertexOutputs.side = vertexInputs.position.x;
  vertexOutputs.position = vec4f(vertexInputs.position.xy * 2.0, 0.5, 1.0);
}`;

const fragment = `
uniform levels: array<vec4f, 2>;
varying side: f32;
struct Pair {
  left: vec3f,
  right: vec3f,
}
var<private> pair: Pair;
fn pick(choices: Pair, x: f32) -> vec3f {
  return select(choices.left, choices.right, x > 0.0);
}
@fragment
fn main(input: FragmentInputs) -> FragmentOutputs {
  var sum: vec3f = vec3f(0.0);
  for (var i: i32 = 0; i < 2; i++) {
    sum += uniforms.levels[i].rgb;
  }
  pair = Pair(uniforms.levels[0].rgb, sum);
  fragmentOutputs.color = vec4f(pick(pair, fragmentInputs.side), 1.0);
}`;

pixelTest("one source draws the same in both shader languages", async (stage) => {
  const { scene } = stage.scene({ width: 16 });
  const shaderLanguage = stage.backend === "webgpu" ? WGSL : GLSL;
  const material = new ShaderMaterial(
    "shared",
    scene,
    { vertexSource: inLanguage(shaderLanguage, vertex), fragmentSource: inLanguage(shaderLanguage, fragment) },
    { attributes: ["position"], uniforms: ["levels"], shaderLanguage },
  );
  material.setArray4("levels", [0.2, 0, 0, 0, 0, 0.4, 0, 0]);
  CreatePlane("plane", {}, scene).material = material;

  const picture = await stage.shoot(scene);

  expect([picture.at(2, 8), picture.at(13, 8)]).to.deep.equal([
    [51, 0, 0],
    [51, 102, 0],
  ]);
});
