import { type AbstractEngine, Engine } from "@babylonjs/core";
import { applyToon, type Look, type ToonOptions } from "babylon-toon";
import { Stage } from "./scene/stage.js";

/** Draws one stage at a time on a canvas, under the chosen look. */
export class Viewer {
  private readonly engine: AbstractEngine;
  private stage?: Stage;
  private look?: Look;
  private options: ToonOptions | null = null;
  private lastRequest = 0;

  constructor(canvas: HTMLCanvasElement) {
    this.engine = new Engine(canvas, true, { stencil: true }, true);
    new ResizeObserver(() => this.engine.resize()).observe(canvas);
    this.engine.runRenderLoop(() => this.stage?.scene.render());
  }

  /** Sets the look, or shows the original for `null`. */
  setLook(options: ToonOptions | null): void {
    this.options = options;
    this.look?.dispose();
    this.look = options && this.stage ? applyToon(this.stage.scene, options) : undefined;
  }

  /**
   * Fills a new stage and shows it. If `fill` fails, the current stage stays.
   * @returns False if a later request has overtaken this one.
   */
  async show(fill: (stage: Stage) => void | Promise<void>): Promise<boolean> {
    const request = ++this.lastRequest;
    const stage = new Stage(this.engine);
    try {
      await fill(stage);
      if (request === this.lastRequest) this.swapTo(stage);
    } catch (error) {
      if (request === this.lastRequest) throw error;
    } finally {
      if (stage !== this.stage) stage.scene.dispose();
    }
    return stage === this.stage;
  }

  /** Resolves once the current stage has drawn a whole frame. */
  async whenDrawn(): Promise<void> {
    await this.stage?.scene.whenReadyAsync(true);
    await new Promise((resolve) => this.engine.onEndFrameObservable.addOnce(resolve));
  }

  private swapTo(stage: Stage): void {
    this.stage?.scene.dispose();
    this.stage = stage;
    stage.camera.attachControl();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) stage.scene.animationTimeScale = 0;
    this.setLook(this.options);
  }
}
