import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { MaterialStencilState } from "@babylonjs/core/Materials/materialStencilState.js";
import type { Brush, Painter } from "./painter.js";
import { InkQueue } from "./queue.js";
import type { Roster } from "./roster.js";
import type { Table } from "./table.js";
import type { View } from "./view.js";

// Babylon's constants, by value: its `Constants` class is large.
const LESS = 0x201;
const GREATER = 0x204;
const NOT_EQUAL = 0x205;
const ALWAYS = 0x207;
const KEEP = 0x1e00;
const REPLACE = 0x1e01;
const NO_BLENDING = 0;
const BLENDING = 2;

/** The one stencil bit that silhouettes borrow. `HighlightLayer` counts up from the lowest. */
const BODY_BIT = 0x80;

function bodyStencil(func: number, reference: number, operation: number): MaterialStencilState {
  return Object.assign(new MaterialStencilState(), {
    enabled: true,
    mask: BODY_BIT,
    funcMask: BODY_BIT,
    funcRef: reference,
    func,
    backFunc: func,
    opStencilDepthPass: operation,
    backOpStencilDepthPass: operation,
  });
}

/** Lines that must stay off some bodies, and those bodies. */
export class MaskedLayer {
  readonly bodies: InkQueue;
  readonly ink: InkQueue;
  /** What shows only where something else is in front. */
  readonly hidden: InkQueue;

  constructor(table: Table) {
    this.bodies = new InkQueue(table);
    this.ink = new InkQueue(table);
    this.hidden = new InkQueue(table);
  }
}

/** The queues of one pass, and the render state that each is painted with. */
export class Layers {
  readonly solid: InkQueue;
  /** Ink that is blended, or that belongs to a blended mesh. */
  readonly blended: MaskedLayer;
  /** The least depth of anything in `blended`. */
  nearestBlended = Infinity;
  private readonly silhouettes = new Map<number, MaskedLayer>();
  private readonly engine: AbstractEngine;
  private readonly marking: Brush = { bothSides: true, stencil: bodyStencil(ALWAYS, BODY_BIT, REPLACE) };
  private readonly unmarking: Brush = { bothSides: true, stencil: bodyStencil(ALWAYS, 0, REPLACE) };
  private readonly outside: Brush = { stencil: bodyStencil(NOT_EQUAL, BODY_BIT, KEEP) };

  constructor(
    private readonly painter: Painter,
    readonly roster: Roster,
    private readonly table: Table,
    private readonly view: View,
  ) {
    this.engine = view.scene.getEngine();
    this.solid = new InkQueue(table);
    this.blended = new MaskedLayer(table);
  }

  silhouette(group: number): MaskedLayer {
    if (!this.silhouettes.has(group)) this.silhouettes.set(group, new MaskedLayer(this.table));
    return this.silhouettes.get(group)!;
  }

  /** Compiles a variant's shaders ahead of its first draw. */
  prepare(variant: number): void {
    this.painter.effects.forBatch(variant);
  }

  paintSolid(): void {
    this.paintSilhouettes();
    if (this.roster.isOpen) {
      this.roster.end();
      this.paint(this.roster.queue, {}, {});
    }
    this.paintInk(this.solid, {});
  }

  /** A blended mesh has written no depth, so its body does now, to keep the ink from showing through it. */
  paintBlended(): void {
    this.paint(this.blended.bodies, { bothSides: true }, { color: false });
    this.blended.bodies.clear();
    this.paintInk(this.blended.ink, {});
    this.nearestBlended = Infinity;
  }

  /** Paints what is left when the pass ends. */
  finish(): void {
    this.paintSolid();
    this.paintBlended();
    for (const { bodies } of this.silhouettes.values()) {
      bodies.seal();
      bodies.clear();
    }
  }

  private paintSilhouettes(): void {
    for (const { bodies, ink, hidden } of this.silhouettes.values()) {
      if (ink.isEmpty && hidden.isEmpty) continue;
      const stencilOnly = { color: false, depth: false, test: ALWAYS };
      this.paint(bodies, this.marking, stencilOnly);
      this.paint(hidden, this.outside, { depth: false, test: this.engine.useReverseDepthBuffer ? LESS : GREATER });
      hidden.clear();
      this.paintInk(ink, this.outside);
      this.paint(bodies, this.unmarking, stencilOnly);
    }
  }

  private paintInk(queue: InkQueue, brush: Brush): void {
    if (queue.isTranslucent) {
      // Hulls overlap themselves. Only the nearest layer may blend: just in front of this depth, and not equal to itself.
      this.paint(queue, { ...brush, depthBias: 16 }, { color: false });
      this.paint(queue, brush, { test: this.engine.useReverseDepthBuffer ? GREATER : LESS });
    } else {
      this.paint(queue, brush, {});
    }
    queue.clear();
  }

  private paint(queue: InkQueue, brush: Brush, state: { color?: boolean; depth?: boolean; test?: number }): void {
    if (queue.isEmpty) return;
    const { engine } = this;
    const { cull, frontFace, cullFace } = engine.depthCullingState;
    const depthWrite = engine.getDepthWrite();
    const depthTest = engine.getDepthFunction()!;
    const alphaMode = engine.getAlphaMode();
    engine.setAlphaMode(queue.isTranslucent ? BLENDING : NO_BLENDING, true);
    engine.setColorWrite(state.color ?? true);
    engine.setDepthWrite(state.depth ?? true);
    engine.setDepthFunction(state.test ?? depthTest);

    this.painter.paint(queue, this.view, brush);

    engine.setState(!!cull);
    Object.assign(engine.depthCullingState, { frontFace, cullFace });
    engine.setDepthFunction(depthTest);
    engine.setAlphaMode(Math.max(alphaMode, NO_BLENDING), true);
    engine.setDepthWrite(depthWrite);
    engine.setColorWrite(true);
  }
}
