import { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** A base for custom blocks. Babylon builds, loads and prints a block through underscore methods alone. */
export abstract class CustomBlock<Saved> extends NodeMaterialBlock {
  /** Adds the block's code to one stage of the shader. */
  protected abstract write(state: NodeMaterialBuildState): void;

  /** Takes back what `serialize` wrote. */
  protected abstract load(saved: Saved, scene: Scene, rootUrl: string): void;

  /** Assignments and calls for `generateCode`, each to follow the block's variable and a dot. */
  protected abstract statements(): string[];

  protected override _buildBlock(state: NodeMaterialBuildState): void {
    // Babylon reports a missing input after the build, by name.
    if (this.inputs.every((input) => input.isOptional || input.isConnected)) this.write(state);
  }

  /** @internal */
  override _deserialize(saved: Saved, scene: Scene, rootUrl: string): void {
    super._deserialize(saved, scene, rootUrl);
    this.load(saved, scene, rootUrl);
  }

  protected override _inputRename(name: string): string {
    return `getInputByName("${name}")`;
  }

  protected override _dumpPropertiesCode(): string {
    const lines = this.statements().map((statement) => `${this._codeVariableName}.${statement};\n`);
    return super._dumpPropertiesCode() + lines.join("");
  }

  /** @internal Babylon looks for the class on the global `BABYLON`, and does not quote the name. */
  override _dumpCode(names: string[], dumped: NodeMaterialBlock[]): string {
    const type = `BABYLON.${this.getClassName()}`;
    return super
      ._dumpCode(names, dumped)
      .replace(`new ${type}("${this.name}")`, () => `new (BABYLON.GetClass("${type}"))(${JSON.stringify(this.name)})`);
  }
}
