import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import type { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import { inLanguage } from "../engine/dialect.js";
import { addCode, addInclude, addUniform, globalVariable, outputVariable } from "../engine/nodeInternals.js";
import { nameOf } from "../options/paths.js";
import { ENVIRONMENT_UNIFORMS } from "../shading/environment.js";
import { declaredUniforms, defaultInputs } from "../shading/shaderInputs.js";
import { driveBands } from "./evenBands.js";
import { type Port, typeOfSize } from "./ports.js";
import { type LightCode, numbered, replaceNames, surfaceCode } from "./surfaceCode.js";

/** What a block asks of the shader. */
export interface SurfaceRequest {
  /** Expressions for the outputs, by name. `toonResult` is the result of `toonShadeSurface`. */
  readonly outputs: Readonly<Record<string, string>>;
  /** Statements to run once the inputs are in place. */
  readonly prepare?: string;
  /** Variables to read for inputs whose own are in the vertex stage. */
  readonly variables?: Readonly<Record<string, string>>;
  readonly lights?: LightCode;
}

/** Writes one block's fragment code, with its connected ports in the place of their uniforms. */
export function writeSurface(
  state: NodeMaterialBuildState,
  id: number,
  block: { readonly inputs: NodeMaterialConnectionPoint[]; readonly outputs: NodeMaterialConnectionPoint[] },
  ports: readonly Port[],
  { outputs, prepare = "", variables, lights }: SurfaceRequest,
): void {
  const language = state.shaderLanguage;
  const driven: Record<string, string> = {};
  let declarations = "";
  let main = "";
  for (const input of block.inputs) {
    if (!input.isConnected || input.type === Types.Object) continue;
    const variable = nameOf(["toonIn", input.name]);
    const port = ports.find((each) => each.input === input);
    main += `${numbered(variable, id)} = ${variables?.[input.name] ?? input.associatedVariableName};\n`;
    if (!port) continue;
    declarations += `${globalVariable(state, variable, input.type)};\n`;
    if (input.name === "bands") declarations += inLanguage(language, driveBands(driven));
    else driven[nameOf(["toon", ...port.path])] = variable;
  }

  const own = (code: string): string => numbered(replaceNames(code, driven), id);
  main += own(inLanguage(language, `${prepare}\nlet toonResult: vec4f = toonShadeSurface();\n`));
  for (const output of block.outputs) {
    main += `${outputVariable(state, output)} = ${own(inLanguage(language, outputs[output.name]))};\n`;
  }

  for (const [name, { length }] of Object.entries({ ...declaredUniforms(), ...ENVIRONMENT_UNIFORMS })) {
    addUniform(state, numbered(name, id), typeOfSize(length));
  }
  state.samplers.push(...Object.keys(defaultInputs().textures).map((name) => numbered(name, id)));
  addInclude(state, "helperFunctions");
  addCode(state, `toon${id}`, own(declarations + surfaceCode(language, lights)));
  state.compilationString += main;
}
