import { type AbstractEngine, ArcRotateCamera, Color4, Engine, Scene, Vector3, WebGPUEngine } from "@babylonjs/core";
import { Picture } from "./picture.js";

export type Backend = "webgl2" | "webgpu";

export async function createEngine(backend: Backend, options = {}): Promise<AbstractEngine> {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  const settings = { antialias: false, stencil: true, ...options };
  if (backend === "webgl2") return new Engine(canvas, settings.antialias, settings);
  const engine = new WebGPUEngine(canvas, settings);
  await engine.initAsync();
  return engine;
}

/** What a render test works with: an engine, scenes on it, and pictures of them. */
export class Stage {
  constructor(
    readonly backend: Backend,
    readonly engine: AbstractEngine,
  ) {}

  /** An empty, unlit scene on blue, seen by a camera at (0, 0, -distance) that looks at the origin. */
  scene({ width = 128, height = width, distance = 4 }: { width?: number; height?: number; distance?: number } = {}) {
    this.engine.setSize(width, height);
    const scene = new Scene(this.engine);
    scene.clearColor = new Color4(0, 0, 1, 1);
    const camera = new ArcRotateCamera("camera", -Math.PI / 2, Math.PI / 2, distance, Vector3.Zero(), scene);
    camera.minZ = 0.1;
    camera.maxZ = 1000;
    return { scene, camera };
  }

  /** Draws one frame, whether or not the scene is ready, and reads it back. */
  frame(scene: Scene) {
    this.engine.beginFrame();
    scene.render();
    this.engine.endFrame();
    return Picture.of(this.engine.getRenderingCanvas());
  }

  private get hasBrokenShader() {
    return Object.values(this.engine._compiledEffects).some((effect) => effect.getCompilationError());
  }

  /** Waits until the scene is ready, then takes its picture. */
  async shoot(scene: Scene) {
    const deadline = performance.now() + 45_000;
    // A first frame can start more work, such as the shaders of another render pass.
    for (let readyFrames = 0; ;) {
      const isReady = scene.isReady();
      if (isReady) {
        const picture = this.frame(scene);
        if (++readyFrames === 2) return picture;
      } else if (performance.now() > deadline || this.hasBrokenShader) {
        throw new Error("The scene never became ready.");
      }
      await new Promise((resolve) => setTimeout(resolve, isReady ? 0 : 10));
    }
  }
}
