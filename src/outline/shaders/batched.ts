import { DECLARATIONS, VARYINGS } from "./declarations.js";
import { EXTRUSION } from "./extrusion.js";
import { INK } from "./ink.js";
import { SKIN_TEXEL } from "./layout.js";

/** The batched path's vertex shader, which morphs and skins the hull's own points. */
export const BATCHED_VERTEX = `${DECLARATIONS}
var<private> toonPointDirection: vec3f;

fn toonPlace(point: i32) -> vec3f {
  let skinTexels: i32 = (toonFlags / ${SKIN_TEXEL}) & 3;
  let address: i32 = toonVertices + point * (1 + skinTexels);
  let rest: vec4f = toonFromHeap(address);
  let restDirection: vec3f = toonUnpack(rest.w);
  var place: vec3f = rest.xyz;
  toonPointDirection = restDirection;
  for (var i: i32 = 0; i < i32(toonRig.z); i++) {
    let morph: vec4f = toonFromTable(i32(toonRig.y) + i);
    let morphed: vec4f = toonFromHeap(i32(morph.x) + point);
    place += (morphed.xyz - rest.xyz) * morph.y;
    toonPointDirection += (toonUnpack(morphed.w) - restDirection) * morph.y;
  }
  if (toonRig.x > 0.0) {
    var skin: mat4x4f = mat4x4f(vec4f(0.0), vec4f(0.0), vec4f(0.0), vec4f(0.0));
    for (var texel: i32 = 1; texel <= skinTexels; texel++) {
      var influences: vec4f = toonFromHeap(address + texel);
      for (var i: i32 = 0; i < 4; i++) {
        if (influences.x > 0.0) {
          let bone: i32 = i32(toonRig.x) + 4 * i32(influences.x);
          skin += mat4x4f(toonFromTable(bone), toonFromTable(bone + 1), toonFromTable(bone + 2), toonFromTable(bone + 3)) * fract(influences.x);
        }
        influences = influences.yzwx;
      }
    }
    // Dividing by the weights' sum does what the GPU's division by w does for the body.
    toonMatrix = transpose(skin) * (1.0 / skin[3].w) * toonRecordMatrix;
  }
  return (vec4f(place, 1.0) * toonMatrix).xyz;
}

fn toonNeighbours(point: i32) -> vec3i {
  return vec3i(0);
}

fn toonDirection(a: vec3f, b: vec3f, c: vec3f) -> vec3f {
  return toonPointDirection;
}

fn toonWidthFactor(channel: i32) -> f32 {
  return 1.0;
}
${EXTRUSION}`;

export const FLAT_FRAGMENT = VARYINGS + INK;
