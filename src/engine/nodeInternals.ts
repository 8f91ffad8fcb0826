import type { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";

// A block adds to a shader only through the underscore methods of the build state.

/** Adds code before `main`, unless another block has under this key. */
export const addCode = (state: NodeMaterialBuildState, key: string, code: string): void =>
  state._emitFunction(key, code, "");

/** Adds one of Babylon's includes before `main`, once, with `position` for the fragment's place in the world. */
export const addInclude = (state: NodeMaterialBuildState, name: string, position = ""): void =>
  state._emitFunctionFromInclude(name, "", {
    replaceStrings: [{ search: /(fragmentInputs\.)?vPositionW/g, replace: position }],
  });

/** Declares a uniform. `type` is a `NodeMaterialBlockConnectionPointTypes`. */
export const addUniform = (state: NodeMaterialBuildState, name: string, type: number): void =>
  state._emitUniformFromString(name, type);

/** Declares a varying, once. */
export const addVarying = (state: NodeMaterialBuildState, name: string, type: number): boolean =>
  state._emitVaryingFromString(name, type);

/**
 * Lets `build()` start again while an earlier build waits for Babylon's shader files. Babylon would drop the call, and
 * with it the blocks that were added since.
 */
export function allowEarlyRebuild(material: NodeMaterial): void {
  const build = material.build.bind(material);
  material.build = (verbose, updateBuildId, autoConfigure) => {
    const wasWaiting = material.buildIsInProgress;
    if (wasWaiting) for (const block of material.attachedBlocks) block.onCodeIsReadyObservable.clear();
    (material as unknown as { _buildIsInProgress: boolean })._buildIsInProgress = false;
    build(verbose, updateBuildId, autoConfigure || wasWaiting);
  };
}

/** The declaration of a global variable, without its semicolon. */
export const globalVariable = (state: NodeMaterialBuildState, name: string, type: number): string =>
  state._declareLocalVar(name, type, false, true);

/** The declaration of an output's variable, without its value. */
export const outputVariable = (state: NodeMaterialBuildState, output: NodeMaterialConnectionPoint): string =>
  state._declareOutput(output);

/**
 * Declares the attributes of bones and instances only for meshes that have them. Babylon feeds a missing attribute
 * from a buffer of one value, and on a mesh without indices WebGPU then refuses the whole frame.
 */
export function guardOptionalAttributes(state: NodeMaterialBuildState): void {
  for (const { name, isAttribute, output } of state.sharedData.nodeMaterial.getInputBlocks()) {
    const isRow = /^world\d$/.test(name);
    const reader = isRow ? "InstancesBlock" : "BonesBlock";
    if (!isAttribute || !(isRow || name.startsWith("matrices"))) continue;
    if (output.connectedBlocks.some((block) => block.getClassName() !== reader)) continue;
    const condition = isRow ? "defined(INSTANCES)" : `NUM_BONE_INFLUENCERS > ${name.endsWith("Extra") ? 4 : 0}`;
    const guarded = `#if ${condition}\n$&#endif\n`;
    state._attributeDeclaration = state._attributeDeclaration.replace(`attribute ${name}: vec4f;\n`, guarded);
  }
}
