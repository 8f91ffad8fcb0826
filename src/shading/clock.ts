import type { Scene } from "@babylonjs/core/scene.js";

const clocks = /*#__PURE__*/ new WeakMap<Scene, { seconds: number }>();

/** The seconds that a scene has played since it was first asked. It pauses and scales as the scene's animations do. */
export function timeIn(scene: Scene): number {
  if (!clocks.has(scene)) {
    const clock = { seconds: 0 };
    clocks.set(scene, clock);
    scene.onBeforeRenderObservable.add(() => {
      const step = scene.useConstantAnimationDeltaTime ? 16 : scene.getEngine().getDeltaTime();
      if (scene.animationsEnabled) clock.seconds += (step * scene.animationTimeScale) / 1000;
    });
  }
  return clocks.get(scene)!.seconds;
}
