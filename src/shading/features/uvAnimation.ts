import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { choice, number } from "../../options/values.js";
import { feature } from "../feature.js";
import { atHook, type Patch } from "../patch.js";

const speed = (help: string): ReturnType<typeof number> => number({ default: 0, min: -1e4, max: 1e4, help });

const parameter = group({
  help: "Turns and scrolls the UVs as time passes, before each map's own transform.",
  fields: {
    scrollU: speed("How much u gains in a second."),
    scrollV: speed("How much v gains in a second."),
    rotation: speed("Radians a second, about the middle of the UV square."),
    mask: texture({ help: "Multiplies the three speeds. It stands still itself." }),
    channel: choice({ choices: ["r", "g", "b"], default: "r", help: "The mask's channel, read as it is stored." }),
  },
});

// Both stages have this function: the ink's vertex shader moves its width map with it.
const MOVED_UV = `
fn toonMovedUv(uv: vec2f, maskUv: vec2f) -> vec2f {
  var time: f32 = uniforms.toonTime;
#ifdef TOON_UV_ANIMATION_MASK
  let mask: vec4f = textureSampleLevel(toonUvAnimationMask, toonUvAnimationMaskSampler, (uniforms.toonUvAnimationMaskLayout * vec4f(maskUv, 1.0, 0.0)).xy, 0.0);
  time *= dot(mask.rgb, uniforms.toonUvChannel);
#endif
  let angle: f32 = uniforms.toonUvAnimationRotation * time;
  return 0.5 + cos(angle) * (uv - 0.5) + sin(angle) * vec2f(uv.y - 0.5, 0.5 - uv.x)
    + vec2f(uniforms.toonUvAnimationScrollU, uniforms.toonUvAnimationScrollV) * time;
}`;

/** Gives the vertex shader `toonMovedUv`. */
export const uvVertexPatch = (): Patch =>
  atHook(
    "VERTEX_DEFINITIONS",
    `
#ifdef TOON_UV_ANIMATION_MASK
var toonUvAnimationMaskSampler: sampler;
var toonUvAnimationMask: texture_2d<f32>;
#endif${MOVED_UV}`,
  );

const OWN_MAPS = "Albedo Diffuse Bump Emissive Opacity BaseColor EmissionColor GeometryNormal GeometryOpacity".split(
  " ",
);

/** Moves the material's own maps, which Babylon samples before the lights. `readUVs` sets `toon.uv` and `toon.uv2`. */
export const uvFragmentPatches = (readUVs: string): Patch[] => [
  atHook("FRAGMENT_MAIN_BEGIN", `${readUVs}\nlet toonDrift: vec4f = toonUvDrift();`),
  ...OWN_MAPS.flatMap((map): Patch[] => {
    const matrix = `${map[0].toLowerCase()}${map.slice(1)}Matrix`;
    const drift = `mix(toonDrift.xy, toonDrift.zw, min(uniforms.v${map}Infos.x, 1.0))`;
    return [
      [RegExp(`v${map}UV\\+uvOffset`, "g"), `$&+(uniforms.${matrix} * vec4f(${drift}, 0.0, 0.0)).xy`],
      // Without uniform buffers, only the vertex shader declares the matrix.
      [RegExp(`uniform vec\\d v${map}Infos;`, "g"), `$&uniform mat4 ${matrix};`],
    ];
  }),
];

/** Flowing maps. */
export const uvAnimation = feature({
  parameters: { uvAnimation: switchable(parameter, { default: false }) },
  uniforms: ({ uvAnimation: on }) => ({
    toonUvChannel: [..."rgb"].map((channel) => Number(on && on.channel === channel)),
  }),
  readsUVs: (values) => !!values.uvAnimation,
  bindings: `
#ifdef TOON_UV_ANIMATION${MOVED_UV}
// How far the two UV sets have moved.
fn toonUvDrift() -> vec4f {
  let maskUv: vec2f = mix(toon.uv, toon.uv2, uniforms.toonUvAnimationMaskLayout[3].x);
  return vec4f(toonMovedUv(toon.uv, maskUv) - toon.uv, toonMovedUv(toon.uv2, maskUv) - toon.uv2);
}
#endif`,
  surface: `
#ifdef TOON_UV_ANIMATION
let toonMove: vec4f = toonUvDrift();
toon.uv += toonMove.xy;
toon.uv2 += toonMove.zw;
#endif`,
});
