import type { DataBuffer } from "@babylonjs/core/Buffers/dataBuffer.js";
import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { IStencilState } from "@babylonjs/core/States/IStencilState.js";
import { bindMeshBuffers } from "../../engine/meshInternals.js";
import { bindMaterialTo, enableWrapper, releaseBuffer } from "../../engine/rawDrawing.js";
import { type Block, type Heap, unlessFull } from "../store/heap.js";
import { quadIndices } from "../store/quadList.js";
import { InkEffects } from "./inkEffects.js";
import { CLUSTER_QUADS, type Draw, type InkQueue } from "./queue.js";
import type { Table } from "./table.js";
import { FINS, MIRRORED, ROUND_CAPS, THIN, WIDTH_MAP, WIDTH_TEXTURE } from "./variant.js";
import { isStencilled, type View } from "./view.js";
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

interface Derived {
  readonly wrapper: DrawWrapper;
  readonly material: Material;
  readonly map: BaseTexture | null;
  readonly attributes: Block;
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
  ) {
    this.engine = scene.getEngine();
    this.effects = new InkEffects(this.engine);
    this.widthMaps = new WidthMaps(scene);
  }

  paint(queue: InkQueue, view: View, brush: Brush): void {
    queue.seal();
    for (let i = 0; i < queue.drawCount; i++) this.draw(queue.draws[i], queue.table, view, brush);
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

  private draw(draw: Draw, table: Table, view: View, { bothSides, depthBias, stencil }: Brush): void {
    const { engine } = this;
    const { list, subMesh, variant } = draw;
    const mesh = subMesh?.getRenderingMesh();
    // It may have been disposed since it was drawn.
    if (mesh && !mesh.geometry) return;
    const derived = draw.source && this.derive(draw);
    const wrapper = draw.source ? derived?.wrapper : this.effects.forBatch(variant);
    const effect = wrapper?.effect;
    if (!effect?.isReady()) return;
    // Before anything is bound: in WebGL, an upload unbinds the active texture.
    const heap = this.heap.texture.upload();
    const records = table.upload();
    const indices =
      list?.indexed!.indices ??
      (this.clusterIndices ??= engine.createIndexBuffer(quadIndices(new Float32Array(), 0, CLUSTER_QUADS)));

    enableWrapper(engine, wrapper!);
    if (derived) {
      bindMaterialTo(wrapper!, derived.material, subMesh!);
      effect.setFloat2("toonAttributes", derived.attributes.address, list!.vertexCount);
      if (derived.map) {
        effect.setTexture("toonWidthMap", derived.map);
        effect.setMatrix("toonWidthMatrix", derived.map.getTextureMatrix());
      }
    }
    const isMirrored = !!(variant & MIRRORED);
    const sign = isMirrored ? -1 : 1;
    effect.setTexture("toonHeap", heap);
    effect.setTexture("toonTable", records);
    effect.setFloat4("toonDraw", draw.firstEntry, variant & THIN ? 0 : 1, list?.vertexCount ?? 0, sign);
    if (variant & THIN) {
      const { box } = draw.stored!;
      // A posed or displaced mesh may reach anywhere, so its instances are never skipped as out of view.
      const reach = derived || draw.stored!.isPosable ? 1e30 : 2;
      effect.setFloat4(
        "toonThin",
        draw.thinning,
        reach,
        4 * (list!.essentialCount - list!.faceCount),
        draw.isSplit ? sign : 0,
      );
      effect.setFloat3("toonThinCentre", box[0], box[1], box[2]);
      effect.setFloat3("toonThinHalf", box[3], box[4], box[5]);
    }
    view.bind(effect, draw.clipper);
    if (draw.clipper && isStencilled(draw.clipper)) stencil ??= draw.clipper.stencil;
    engine.setState(!bothSides, 0, false, isMirrored !== view.isFlipped, true, stencil, depthBias);

    if (mesh) bindMeshBuffers(mesh, effect, indices);
    else engine.bindBuffers(NO_BUFFERS, indices, effect);
    const instanceCount = mesh?.hasThinInstances ? mesh.thinInstanceCount : draw.instanceCount;
    engine.drawElementsType(TRIANGLES, 0, list?.indexed!.indexCount ?? 6 * CLUSTER_QUADS, instanceCount);
    if (!mesh) return;
    engine.unbindInstanceAttributes();
    // Before 9.29, WebGL would skip the next bind of the same buffers, and so not make them per-instance again.
    if (variant & THIN || mesh.hasInstances) engine.bindBuffers(NO_BUFFERS, indices, effect);
  }

  /** What a draw on the material path needs, or null if its material has gone since it was drawn. */
  private derive({ source, subMesh, stored, variant, widthMap }: Draw): Derived | null {
    const geometry = subMesh!.getRenderingMesh().geometry!;
    const material = subMesh!.getMaterial();
    if (!material || source!.isDisposed) return null;
    const texture = widthMap ? this.widthMaps.get(widthMap.texture) : null;
    const map = texture?.isReady() ? texture : null;
    const widthKind = map ? `uv${map.coordinatesIndex ? map.coordinatesIndex + 1 : ""}` : "color";
    const widthBits = map ? WIDTH_MAP | WIDTH_TEXTURE : widthMap && !texture ? WIDTH_MAP : 0;
    const effect = this.effects.forMaterial(source!, geometry, variant | widthBits | FINS | ROUND_CAPS);
    if (!effect) return null;
    const { wrapper, pulled } = effect;
    const attributes = unlessFull(() => stored!.data.attributes(widthBits ? [...pulled, widthKind] : pulled));
    return attributes && { wrapper, material, map, attributes };
  }
}
