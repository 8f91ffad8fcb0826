import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import { bindMeshBuffers } from "../../engine/meshInternals.js";
import { bindMaterialTo, enableWrapper, releaseBuffer } from "../../engine/rawDrawing.js";
import type { Heap } from "../store/heap.js";
import { quadIndices } from "../store/quadList.js";
import { InkEffects } from "./inkEffects.js";
import { CLUSTER_QUADS, type Draw, type InkQueue, MIRRORED, THIN, WIDTH_MAP, WIDTH_TEXTURE } from "./queue.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";
import { WidthMaps } from "./widthMaps.js";

const TRIANGLES = 0;
const NO_BUFFERS = {};

/** The part of the render state that Babylon sets along with the effect. */
export interface Brush {
  /** Whether front faces are drawn too, as a body needs. */
  readonly bothSides?: boolean;
  readonly depthBias?: number;
  readonly stencil?: IStencilState;
}

/** Issues a queue's draw calls. */
export class Painter {
  readonly effects: InkEffects;
  readonly widthMaps: WidthMaps;
  private readonly engine: AbstractEngine;
  private clusterIndices: DataBuffer | null = null;

  constructor(
    private readonly scene: Scene,
    private readonly heap: Heap,
    private readonly table: Table,
  ) {
    this.engine = scene.getEngine();
    this.effects = new InkEffects(this.engine);
    this.widthMaps = new WidthMaps(scene);
  }

  paint(queue: InkQueue, view: View, brush: Brush): void {
    queue.seal();
    for (let i = 0; i < queue.drawCount; i++) this.draw(queue.draws[i], view, brush);
    // The next mesh must bind its textures and buffers again, even if its material was the last one bound.
    this.scene.resetCachedMaterial();
  }

  /** Frees the index buffer, which the next pooled draw makes again. */
  unload(): void {
    if (this.clusterIndices) releaseBuffer(this.engine, this.clusterIndices);
    this.clusterIndices = null;
  }

  dispose(): void {
    this.unload();
    this.effects.dispose();
    this.widthMaps.dispose();
  }

  private draw(draw: Draw, view: View, { bothSides, depthBias, stencil }: Brush): void {
    const { engine } = this;
    const { list, subMesh, variant } = draw;
    const effect = draw.source ? this.enableDerived(draw) : this.enableBatched(variant);
    if (!effect) return;

    const isMirrored = !!(variant & MIRRORED);
    effect.setTexture("toonHeap", this.heap.texture.upload());
    effect.setTexture("toonTable", this.table.upload());
    effect.setFloat4("toonDraw", draw.firstEntry, variant & THIN ? 0 : 1, list?.vertexCount ?? 0, isMirrored ? -1 : 1);
    view.bind(effect, draw.clipper);
    engine.setState(!bothSides, 0, false, isMirrored !== view.isFlipped, true, stencil, depthBias);

    const indices =
      list?.indexed.indices ??
      (this.clusterIndices ??= engine.createIndexBuffer(quadIndices(new Float32Array(), 0, CLUSTER_QUADS)));
    if (subMesh) bindMeshBuffers(subMesh.getRenderingMesh(), effect, indices);
    else engine.bindBuffers(NO_BUFFERS, indices, effect);
    const instanceCount = variant & THIN ? subMesh!.getRenderingMesh().thinInstanceCount : draw.instanceCount;
    engine.drawElementsType(TRIANGLES, 0, list?.indexed.indexCount ?? 6 * CLUSTER_QUADS, instanceCount);
    if (subMesh) engine.unbindInstanceAttributes();
  }

  private enableBatched(variant: number): Effect | null {
    const wrapper = this.effects.forBatch(variant);
    if (!wrapper.effect!.isReady()) return null;
    enableWrapper(this.engine, wrapper);
    return wrapper.effect;
  }

  private enableDerived({ source, subMesh, stored, variant, widthMap }: Draw): Effect | null {
    const { geometry } = subMesh!.getRenderingMesh();
    const material = subMesh!.getMaterial();
    if (!geometry || !material || source!.isDisposed) return null;
    const map = widthMap && this.widthMaps.get(widthMap.texture);
    const hasMap = !!map && map.isReady();
    const widthKind = hasMap ? `uv${map.coordinatesIndex ? map.coordinatesIndex + 1 : ""}` : "color";
    const widthBits = hasMap ? WIDTH_MAP | WIDTH_TEXTURE : widthMap && !map ? WIDTH_MAP : 0;
    const { wrapper, pulled } = this.effects.forMaterial(source!, geometry, variant | widthBits);
    const effect = wrapper.effect!;
    if (!effect.isReady()) return null;

    enableWrapper(this.engine, wrapper);
    bindMaterialTo(wrapper, material, subMesh!);
    const attributes = stored!.attributes(widthBits ? [...pulled, widthKind] : pulled);
    effect.setFloat2("toonAttributes", attributes.address, stored!.hull.soup.origins.length);
    if (hasMap) {
      effect.setTexture("toonWidthMap", map);
      effect.setMatrix("toonWidthMatrix", map.getTextureMatrix());
    }
    return effect;
  }
}
