import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import { WGSL } from "../engine/dialect.js";
import { addCode, addInclude, addVarying } from "../engine/nodeInternals.js";
import type { LightSlots } from "./lightSlots.js";
import type { LightCode } from "./surfaceCode.js";

const textOf = (state: NodeMaterialBuildState, include: string): string =>
  ShaderStore.GetIncludesShadersStore(state.shaderLanguage)[include];

const forEachSlot = (state: NodeMaterialBuildState, include: string, { first, count }: LightSlots): string =>
  Array.from({ length: count }, (_, i) => `\n${textOf(state, include).replaceAll("{X}", `${first + i}`)}\n`).join("");

// Slots from 0 take the key that Babylon's LightBlock uses, so that the two share them.
function declareSlots(state: NodeMaterialBuildState, prefix: string, { first, count }: LightSlots): void {
  const include = `${prefix}${state.supportUniformBuffers ? "Ubo" : "Fragment"}Declaration`;
  addCode(state, include + (first || ""), `#include<${include}>[${first}..${first + count}]\n`);
}

/** Writes what shadows need from the vertex stage. `position` and `view` are variables there. */
export function writeVertexLights(
  state: NodeMaterialBuildState,
  slots: LightSlots,
  position: string,
  view: string,
): void {
  const toFragment = state.shaderLanguage === WGSL ? "vertexOutputs." : "";
  declareSlots(state, "lightVx", slots);
  addVarying(state, `v_${position}`, Types.Vector4);
  const shadows = forEachSlot(state, "shadowsVertex", slots)
    .replace(/(\w+\.)?\bview\*/g, `${view}*`)
    .replace(/\bworldPos\b/g, position);
  state.compilationString += `
${toFragment}v_${position} = ${position};
{${shadows}}
`;
}

/** Declares the lights to the fragment stage, and returns a copy of Babylon's light code for the block to patch. */
export function writeFragmentLights(state: NodeMaterialBuildState, slots: LightSlots, position: string): LightCode {
  // Babylon's own copy stays as its blocks want it, and declares what both copies share.
  for (const include of ["helperFunctions", "lightsFragmentFunctions", "shadowsFragmentFunctions"]) {
    addInclude(state, include, `${position}.xyz`);
  }
  declareSlots(state, "light", slots);
  return {
    functions: textOf(state, "lightsFragmentFunctions")
      .replace(/#include<(\w+)>\[.*/g, (_, include: string) => forEachSlot(state, include, slots))
      .replace(/#include.*|(?:var|uniform sampler2D) areaLightsLTC[^;]*;/g, ""),
    loop: forEachSlot(state, "lightFragment", slots),
  };
}
