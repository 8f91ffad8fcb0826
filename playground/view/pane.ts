import { type AbstractEngine, Engine, SceneInstrumentation, WebGPUEngine } from "@babylonjs/core";
import { Stage, type Subject } from "../scene/stage.js";

export type Backend = "webgl2" | "webgpu";

/** The moment of an animation that a frame shows. */
export interface Pose {
  clip: number;
  seconds: number;
}

/** What a frame took. */
export interface FrameCost {
  cpuMs: number;
  draws: number;
}

async function createEngine(canvas: HTMLCanvasElement, backend: Backend): Promise<AbstractEngine> {
  const options = { antialias: true, stencil: true, adaptToDeviceRatio: true, canvasTabIndex: 0 };
  if (backend === "webgl2") return new Engine(canvas, true, options);
  if (!(await WebGPUEngine.IsSupportedAsync)) throw new Error("This browser has no WebGPU.");
  const engine = new WebGPUEngine(canvas, options);
  await engine.initAsync();
  return engine;
}

/** One canvas, with an engine of its own, that shows one subject. It stays hidden until it is revealed. */
export class Pane {
  private readonly instrumentation: SceneInstrumentation;
  private clip = -1;

  private constructor(
    readonly canvas: HTMLCanvasElement,
    readonly stage: Stage,
  ) {
    this.instrumentation = new SceneInstrumentation(stage.scene);
    for (const group of stage.scene.animationGroups) group.stop();
    stage.scene.stopAllAnimations();
  }

  /** If the subject fails, nothing is left behind. */
  static async create(parent: HTMLElement, backend: Backend, subject: Subject): Promise<Pane> {
    const canvas = parent.appendChild(document.createElement("canvas"));
    let engine: AbstractEngine | undefined;
    try {
      engine = await createEngine(canvas, backend);
      const stage = new Stage(engine);
      await subject(stage);
      return new Pane(canvas, stage);
    } catch (error) {
      engine?.dispose();
      canvas.remove();
      throw error;
    }
  }

  get engine(): AbstractEngine {
    return this.stage.scene.getEngine();
  }

  /** Call between the engine's `beginFrame` and `endFrame`. */
  draw(pose: Pose): FrameCost {
    this.strike(pose);
    const start = performance.now();
    this.stage.scene.render();
    return { cpuMs: performance.now() - start, draws: this.instrumentation.drawCallsCounter.current };
  }

  dispose(): void {
    this.engine.dispose();
    this.canvas.remove();
  }

  // The viewer keeps the time, so that both sides of a split show one pose.
  private strike({ clip, seconds }: Pose): void {
    const groups = this.stage.scene.animationGroups;
    const group = groups[clip];
    if (!group) return;
    if (clip !== this.clip) {
      groups[this.clip]?.reset().stop();
      group.start(true).pause();
      this.clip = clip;
    }
    const rate = group.targetedAnimations[0]?.animation.framePerSecond ?? 60;
    group.goToFrame(group.from + ((seconds * rate) % (group.to - group.from) || 0));
  }
}
