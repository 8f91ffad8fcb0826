import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { NodeMaterialBlockTargets as Targets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import type { NodeMaterialConnectionPoint as Point } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import { without } from "../options/paths.js";
import { rim } from "../shading/features/rim.js";
import { type BlockKind, withOptions } from "./toonBlock.js";

// These two follow the lights, which only ToonLightBlock knows.
const NEED_LIGHTS = ["bias", "lit"] as const;

/** What sets `ToonRimBlock` apart. */
export const rimKind = (): BlockKind => ({
  type: ToonRimBlock,
  className: "ToonRimBlock",
  parameters: { ...rim.parameters.rim, fields: without(rim.parameters.rim.fields, NEED_LIGHTS) },
  path: ["rim"],
});

const BLACK_UNDER_LIGHT = `
#ifdef TOON_RIM_MODE_LIGHT
toonInDiffuseColor = vec3f(0.0);
#endif`;

/** The plugin's rim: light added to `diffuseColor`, or ink painted over it. */
export class ToonRimBlock
  extends /*#__PURE__*/ withOptions<Omit<typeof rim.parameters.rim.fields, (typeof NEED_LIGHTS)[number]>>()
{
  /** Required: the position in the world. */
  declare readonly worldPosition: Point;
  /** Required: the normal in the world. */
  declare readonly worldNormal: Point;
  /** Connects itself to the camera. */
  declare readonly cameraPosition: Point;
  /** The colour under the rim. When open, it is black under light and white under ink. */
  declare readonly diffuseColor: Point;
  /** Where the mask is read. Connects itself to the mesh's first UV set. */
  declare readonly uv: Point;
  /** `diffuseColor` with the rim. */
  declare readonly output: Point;
  /** 1 on the rim, 0 elsewhere. */
  declare readonly factor: Point;

  constructor(name: string) {
    super(
      name,
      Targets.Fragment,
      rimKind(),
      [
        ["worldPosition", Types.Vector4],
        ["worldNormal", Types.Vector4],
        ["cameraPosition", Types.Vector3],
        ["diffuseColor", Types.Color3, true],
        ["uv", Types.Vector2, true],
      ],
      { output: Types.Color3, factor: Types.Float },
    );
  }

  protected write(state: NodeMaterialBuildState): void {
    this.shading.write(state, {
      prepare: this.diffuseColor.isConnected ? "" : BLACK_UNDER_LIGHT,
      outputs: {
        output: "toonResult.rgb",
        factor:
          "toonRim(toon.normal, toon.view, uniforms.toonRimThreshold, uniforms.toonRimSoftness, uniforms.toonRimPower)",
      },
    });
  }
}
