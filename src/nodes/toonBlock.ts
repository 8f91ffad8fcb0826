import type { NodeMaterialBlockConnectionPointTypes } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { NodeMaterialBlockTargets as Targets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import type { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import type { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { CustomBlock } from "../engine/nodeBlock.js";
import { FORMAT_VERSION, readSaved } from "../options/format.js";
import type { Inputs, Values } from "../options/group.js";
import { defineLiveOptions } from "../options/live.js";
import type { AnyParameter, Fields, Json } from "../options/parameter.js";
import { type PresetName, readWithPreset } from "../options/presets.js";
import { BlockShading } from "./blockShading.js";
import { showInEditor } from "./editor.js";
import type { Path } from "../options/paths.js";
import { addPorts, connectDefaults } from "./ports.js";

/** What sets one class of block apart. */
export interface BlockKind {
  readonly type: { prototype: ToonBlock };
  readonly className: string;
  readonly parameters: AnyParameter & { readonly fields: Fields };
  /** Where those lie among the plugin's options. */
  readonly path: Path;
}

/** A block's options as properties. */
type OptionProperties<F extends Fields> = { -readonly [Name in keyof F]-?: Values<F>[Name] | Inputs<F>[Name] };

/** What a block adds to Babylon's saved form. */
export interface SavedBlock {
  version: number;
  options: Json;
  lightId?: string;
}

/** Makes a class of block known to Babylon and its editor, with a property for each option. Safe to call again. */
export function registerBlock({ type, className, parameters }: BlockKind): void {
  RegisterClass(`BABYLON.${className}`, type);
  if (Object.hasOwn(type.prototype, Object.keys(parameters.fields)[0])) return;
  defineLiveOptions(
    type.prototype,
    parameters.fields,
    (block) => block.options,
    (block, options) => block.set(options),
  );
  showInEditor(type, parameters.fields);
}

/** A block whose options are live properties, and inputs that take their place once connected. */
export abstract class ToonBlock<F extends Fields = Fields> extends CustomBlock<SavedBlock> {
  protected readonly shading: BlockShading;
  private values: Values<F>;

  /** `inputs` lists name, type, whether it is optional and target, as `registerInput` takes them. */
  constructor(
    name: string,
    target: Targets,
    private readonly kind: BlockKind,
    inputs: Parameters<NodeMaterialBlock["registerInput"]>[],
    outputs: Record<string, NodeMaterialBlockConnectionPointTypes>,
  ) {
    super(name, target);
    registerBlock(kind);
    for (const input of inputs) this.registerInput(...input);
    for (const [output, type] of Object.entries(outputs)) this.registerOutput(output, type, Targets.Fragment);
    for (const point of [...this.inputs, ...this.outputs]) Object.defineProperty(this, point.name, { value: point });
    this.shading = new BlockShading(this, addPorts(this, kind.parameters.fields, kind.path), kind.path);
    this.values = kind.parameters.read({}, "");
    this.shading.update(this.values);
  }

  /** The current options, checked and complete. */
  get options(): Values<F> {
    return this.values;
  }

  /** Merges options over the current ones, or over a preset if one is named. Bad options throw and change nothing. */
  set(options: Inputs<F> & { readonly preset?: PresetName }): void {
    const { parameters, path } = this.kind;
    // Presets are written from the top, so a block that holds one group takes none.
    this.values =
      path.length > 0 ? parameters.read(options, "", this.values) : readWithPreset(parameters, options, this.values);
    this.shading.update(this.values);
  }

  /** The input of this name, such as `"bands"` or `"rimColor"`. Throws if there is none. */
  inputFor(name: string): NodeMaterialConnectionPoint {
    const input = this.getInputByName(name);
    if (input) return input;
    const known = this.inputs.map((each) => each.name).join(", ");
    throw new Error(`babylon-toon: ${this.kind.className} has no input "${name}". Known: ${known}.`);
  }

  /** @internal Babylon's constructor asks before the kind is set. */
  override getClassName(): string {
    return this.kind?.className;
  }

  /** @internal */
  override autoConfigure(material: NodeMaterial, isAllowed: (block: NodeMaterialBlock) => boolean = () => true): void {
    connectDefaults(this, material, isAllowed);
  }

  /** @internal */
  override serialize(): SavedBlock {
    return { ...super.serialize(), version: FORMAT_VERSION, options: this.kind.parameters.save(this.values) };
  }

  protected load(saved: SavedBlock, _scene: Scene, rootUrl: string): void {
    this.set(readSaved(this.kind.parameters, saved, `The block "${this.name}"`, rootUrl));
  }

  protected statements(): string[] {
    return [`set(${JSON.stringify(this.serialize().options)})`];
  }

  /** @internal */
  override dispose(): void {
    this.shading.dispose();
    super.dispose();
  }
}

/** `ToonBlock`, typed with the properties that `registerBlock` defines. */
export const withOptions = <F extends Fields>(): abstract new (
  ...parameters: ConstructorParameters<typeof ToonBlock>
) => ToonBlock<F> & OptionProperties<F> => ToonBlock as never;
