import type { Light } from "@babylonjs/core/Lights/light.js";
import { LightBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/lightBlock.pure.js";
import { NodeMaterialBlockConnectionPointTypes as Types } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockConnectionPointTypes.js";
import { NodeMaterialBlockTargets as Targets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import type { NodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialConnectionPoint as Point } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { inLanguage } from "../engine/dialect.js";
import { guardOptionalAttributes } from "../engine/nodeInternals.js";
import { group } from "../options/group.js";
import { without } from "../options/paths.js";
import { isEnvironmentReady } from "../shading/environment.js";
import { shadingParameters } from "../shading/parameters.js";
import { writeFragmentLights, writeVertexLights } from "./lightCode.js";
import { LightSlots } from "./lightSlots.js";
import { type BlockKind, type SavedBlock, withOptions } from "./toonBlock.js";

/** Every shading option but `inflate`: a graph moves its own vertices. */
export type LightFields = Omit<typeof shadingParameters.fields, "inflate">;

/** What sets `ToonLightBlock` apart. */
export const lightKind = (): BlockKind => ({
  type: ToonLightBlock,
  className: "ToonLightBlock",
  parameters: group({
    help: shadingParameters.help,
    fields: without(shadingParameters.fields, ["inflate"]),
  }),
  path: [],
});

/** The plugin's whole shading: the scene's lights and their shadows, as flat tones on `diffuseColor`. */
export class ToonLightBlock extends /*#__PURE__*/ withOptions<LightFields>() {
  /** The one light to take, or null for all that reach the mesh. */
  light: Light | null = null;

  /** Required: the position in the world. */
  declare readonly worldPosition: Point;
  /** Required: the normal in the world. */
  declare readonly worldNormal: Point;
  /** Connects itself to the camera. */
  declare readonly cameraPosition: Point;
  /** Connects itself to the camera. */
  declare readonly view: Point;
  /** The albedo, as displayed. White when open. */
  declare readonly diffuseColor: Point;
  /** Flat light to add. Black when open. */
  declare readonly ambientColor: Point;
  /** Where the options' textures are read. Connects itself to the mesh's first UV set. */
  declare readonly uv: Point;
  /** The same, for a texture whose `coordinatesIndex` is 1. */
  declare readonly uv2: Point;
  /** The shaded colour, as displayed. */
  declare readonly diffuseOutput: Point;
  /** The mean of the lights' shadows: 0 in shadow, 1 out of it. */
  declare readonly shadow: Point;

  private slots = new LightSlots(0, 0, null, this.shading);
  private readonly loader = new LightBlock("");

  constructor(name: string) {
    super(
      name,
      Targets.VertexAndFragment,
      lightKind(),
      [
        ["worldPosition", Types.Vector4, false, Targets.Vertex],
        ["worldNormal", Types.Vector4, false, Targets.Fragment],
        ["cameraPosition", Types.Vector3, false, Targets.Fragment],
        ["view", Types.Matrix, false, Targets.VertexAndFragment],
        ["diffuseColor", Types.Color3, true, Targets.Fragment],
        ["ambientColor", Types.Color3, true, Targets.Fragment],
        ["uv", Types.Vector2, true, Targets.Fragment],
        ["uv2", Types.Vector2, true, Targets.Fragment],
      ],
      { diffuseOutput: Types.Color3, shadow: Types.Float },
    );
    this.loader.onCodeIsReadyObservable.add(() => this.onCodeIsReadyObservable.notifyObservers(this));
  }

  /** @internal Only Babylon's own block can load the shader files for lights. */
  override initialize(state: NodeMaterialBuildState): void {
    this.loader.initialize(state);
  }

  /** @internal */
  override get codeIsReady(): boolean {
    return this.loader.codeIsReady;
  }

  /** @internal The lights' slots are part of the built code. */
  override isReady(mesh: AbstractMesh, material: NodeMaterial): boolean {
    const isCurrent =
      this.slots.only === this.light && this.slots.count === (this.light ? 1 : material.maxSimultaneousLights);
    if (!isCurrent) material.build();
    return (
      isCurrent &&
      (this.light?.areLightTexturesReady() ?? (mesh.lightSources.length > 0 || isEnvironmentReady(material)))
    );
  }

  protected write(state: NodeMaterialBuildState): void {
    const shared = state.sharedData;
    const position = this.worldPosition.connectedPoint!.associatedVariableName;
    if (state.target === Targets.Vertex) {
      const { attachedBlocks, maxSimultaneousLights: most } = shared.nodeMaterial;
      // Blocks that take all lights share the slots from 0, unless Babylon's LightBlock has put its one light there.
      const isZeroTaken = attachedBlocks.some((block) => block instanceof LightBlock && block.light);
      const ownSlot = (state.counters.toonSlot = (state.counters.toonSlot ?? most) + 1);
      const first = this.light ? ownSlot : Number(isZeroTaken);
      this.slots = new LightSlots(first, this.light ? 1 : most, this.light, this.shading);
      guardOptionalAttributes(state);
      writeVertexLights(state, this.slots, position, this.view.associatedVariableName);
      return;
    }
    shared.blockingBlocks.push(this);
    for (const list of [shared.blocksWithDefines, shared.dynamicUniformBlocks, shared.forcedBindableBlocks]) {
      list.push(this.slots as never);
    }
    const varying = inLanguage(state.shaderLanguage, `fragmentInputs.v_${position}`);
    this.shading.write(state, {
      variables: { worldPosition: varying },
      lights: writeFragmentLights(state, this.slots, varying),
      outputs: { diffuseOutput: "toonResult.rgb", shadow: "toonResult.a" },
    });
  }

  /** @internal */
  override serialize(): SavedBlock {
    return { ...super.serialize(), lightId: this.light?.id };
  }

  protected override load(saved: SavedBlock, scene: Scene, rootUrl: string): void {
    super.load(saved, scene, rootUrl);
    this.light = saved.lightId === undefined ? null : scene.getLightById(saved.lightId);
  }

  protected override statements(): string[] {
    const light = this.light && `light = nodeMaterial.getScene().getLightById(${JSON.stringify(this.light.id)})`;
    return [...super.statements(), ...(light ? [light] : [])];
  }
}
