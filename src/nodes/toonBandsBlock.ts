import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { NodeMaterialBlockTargets as Targets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import type { NodeMaterialConnectionPoint as Point } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import { group } from "../options/group.js";
import { bands } from "../shading/features/bands.js";
import { ramp } from "../shading/features/ramp.js";
import { type BlockKind, withOptions } from "./toonBlock.js";

/** What sets `ToonBandsBlock` apart. */
export const bandsKind = (): BlockKind => ({
  type: ToonBandsBlock,
  className: "ToonBandsBlock",
  parameters: group({ help: "The steps.", fields: { ...bands.parameters, ...ramp.parameters } }),
  path: [],
});

/** Steps any value from 0 to 1 into flat levels, as the plugin steps light. */
export class ToonBandsBlock extends /*#__PURE__*/ withOptions<typeof bands.parameters & typeof ramp.parameters>() {
  /** Required: the value to step. */
  declare readonly value: Point;
  /** The level of the value's band. */
  declare readonly output: Point;
  /** The same in colour, from tinted bands or a ramp. */
  declare readonly rgb: Point;

  constructor(name: string) {
    super(name, Targets.Fragment, bandsKind(), [["value", Types.Float]], { output: Types.Float, rgb: Types.Color3 });
  }

  protected write(state: NodeMaterialBuildState): void {
    const rgb = "toonTone(toonInValue, toonPixelOf(toonInValue))";
    this.shading.write(state, { outputs: { output: `toonMax(${rgb})`, rgb } });
  }
}
