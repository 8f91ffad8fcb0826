import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { ImageSourceBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/imageSourceBlock.js";
import type { NodeMaterial, NodeMaterialDefines } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { optionsAt, type Path } from "../options/paths.js";
import { timeIn } from "../shading/clock.js";
import { bindEnvironment } from "../shading/environment.js";
import { MaterialUsers } from "../shading/materialUsers.js";
import { shadingParameters } from "../shading/parameters.js";
import { defaultInputs, shaderInputsOf } from "../shading/shaderInputs.js";
import { Textures } from "../shading/textures.js";
import { bindUniforms } from "../shading/uniforms.js";
import { bufferFor } from "./effectBuffer.js";
import type { Port } from "./ports.js";
import { numbered } from "./surfaceCode.js";
import { type SurfaceRequest, writeSurface } from "./writeSurface.js";

/** Runs the plugin's shading for one block: keeps its defines, uniforms and textures current. */
export class BlockShading {
  /** The number that the block's shader names carry. */
  id = 0;
  private buffer = bufferFor(0);
  private options?: object;
  private inputs = defaultInputs();
  private material?: NodeMaterial;
  private takesLight = false;
  private readonly users = new MaterialUsers();
  private readonly textures = new Textures();

  constructor(
    private readonly block: NodeMaterialBlock,
    private readonly ports: readonly Port[],
    private readonly path: Path,
  ) {}

  /** Takes the block's options. */
  update(options: object): void {
    const before = this.inputs.defines;
    this.options = options;
    this.resolve();
    this.material?.getScene().resetCachedMaterial();
    if (Object.keys(before).some((name) => before[name] !== this.inputs.defines[name])) this.users.redoDefines();
  }

  private resolve(): void {
    // A block without lights shows the colour that it is given.
    let values = shadingParameters.read(this.takesLight ? {} : { lighting: "unlit" }, "");
    values = shadingParameters.read(optionsAt(this.path, { ...this.options }), "", values);
    // A connected input switches its group on, and an image source gives its texture.
    for (const { path, input } of this.ports) {
      const source = input.sourceBlock as ImageSourceBlock | null;
      const image = source?.getClassName() === "ImageSourceBlock" ? source.texture : undefined;
      if (source) values = shadingParameters.read(optionsAt(path, image), "", values);
    }
    this.inputs = shaderInputsOf(values);
    if (this.material) this.textures.update(this.inputs.textures, this.material.getScene());
  }

  /** Writes the block's fragment code, and asks the material to call the methods below. */
  write(state: NodeMaterialBuildState, request: SurfaceRequest): void {
    const { nodeMaterial, blocksWithDefines, blockingBlocks, bindableBlocks } = state.sharedData;
    this.id = state.counters.toon = (state.counters.toon ?? 0) + 1;
    this.buffer = bufferFor(this.id);
    if (this.material !== nodeMaterial) this.watchShaders(nodeMaterial);
    this.material = nodeMaterial;
    this.takesLight = !!request.lights;
    this.resolve();
    for (const list of [blocksWithDefines, blockingBlocks, bindableBlocks]) list.push(this as never);
    writeSurface(state, this.id, this.block, this.ports, request);
  }

  // While a new shader compiles, Babylon draws with the old one. A frozen graph would then keep that for good.
  private watchShaders(material: NodeMaterial): void {
    material.onEffectCreatedObservable.add(({ effect }) => {
      if (material.isFrozen && !effect.isReady()) effect.executeWhenCompiled(() => this.users.redoDefines());
    });
  }

  isReady(): boolean {
    return this.textures.isReady();
  }

  initializeDefines(): void {}

  prepareDefines(defines: NodeMaterialDefines, _material: NodeMaterial, mesh?: AbstractMesh): void {
    if (!defines.isDirty) return;
    if (mesh) this.users.add(mesh);
    // An image source may have changed its texture.
    this.resolve();
    const wanted = { ...this.inputs.defines, TOON: true };
    for (const [name, value] of Object.entries(wanted)) defines.setValue(numbered(name, this.id), value);
  }

  bind(effect: Effect, material: NodeMaterial): void {
    const buffer = this.buffer(effect);
    bindUniforms(buffer, this.inputs.uniforms);
    this.textures.bind(buffer);
    buffer.updateFloat("toonPixelSize", effect.getEngine().getHardwareScalingLevel());
    if (this.inputs.defines.TOON_UV_ANIMATION) buffer.updateFloat("toonTime", timeIn(material.getScene()));
    if (this.takesLight) bindEnvironment(buffer, material);
  }

  dispose(): void {
    this.users.clear();
    this.textures.dispose();
  }
}
