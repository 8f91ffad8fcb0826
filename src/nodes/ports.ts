import { ImageSourceBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.pure.js";
import { InputBlock } from "@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.pure.js";
import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { NodeMaterialBlockTargets as Targets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import { NodeMaterialSystemValues } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js";
import type { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import type { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { NodeMaterialConnectionPointCustomObject } from "@babylonjs/core/Materials/Node/nodeMaterialConnectionPointCustomObject.js";
import type { Fields, Shape } from "../options/parameter.js";
import { nameOf, optionsIn, type Path } from "../options/paths.js";

/** The input through which a graph drives an option. */
export interface Port {
  /** Where the option lies among the plugin's. */
  readonly path: Path;
  readonly input: NodeMaterialConnectionPoint;
}

const INPUT_DIRECTION = 0;

/** The type of connection that carries this many numbers. */
export const typeOfSize = (size: number): Types =>
  [Types.Float, Types.Vector2, Types.Vector3, Types.Vector4][size - 1] ?? Types.Matrix;

function typeOf(shape: Shape): Types | undefined {
  if (shape.kind === "either") return typeOf(shape.alternatives[0].shape);
  if (shape.kind === "vector") return typeOfSize(shape.size);
  return { number: Types.Float, color: Types.Color3, texture: Types.Object }[shape.kind as string];
}

/** Gives a block an optional input for each number, colour, vector and texture among its options. */
export function addPorts(block: NodeMaterialBlock, fields: Fields, parent: Path): Port[] {
  return optionsIn(fields).flatMap(([path, { shape }]) => {
    const type = typeOf(shape);
    if (!type) return [];
    const name = nameOf(path);
    const image =
      type === Types.Object
        ? new NodeMaterialConnectionPointCustomObject(
            name,
            block,
            INPUT_DIRECTION,
            ImageSourceBlock,
            "ImageSourceBlock",
          )
        : undefined;
    block.registerInput(name, type, true, Targets.Fragment, image);
    return { path: [...parent, ...path], input: block.inputs.at(-1)! };
  });
}

/** Feeds a block's `cameraPosition`, `view` and `uv`, where the graph has left them open. */
export function connectDefaults(
  block: NodeMaterialBlock,
  material: NodeMaterial,
  isAllowed: (block: NodeMaterialBlock) => boolean,
): void {
  const { CameraPosition: cameraPosition, View: view } = NodeMaterialSystemValues;
  for (const [name, value] of Object.entries({ cameraPosition, view, uv: null })) {
    const input = block.getInputByName(name);
    if (!input || input.isConnected) continue;
    const fits = (other: InputBlock): boolean =>
      value ? other.systemValue === value : other.isAttribute && other.name === name;
    const source =
      material.getInputBlockByPredicate((other) => fits(other) && isAllowed(other)) ??
      (value ? new InputBlock(name).setAsSystemValue(value) : new InputBlock(name).setAsAttribute());
    source.output.connectTo(input);
  }
}
