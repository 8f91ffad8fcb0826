import { Animation, AnimationGroup, Color3, CreateSphere, HemisphericLight, Vector3 } from "@babylonjs/core";
import { applyToon, lineOf } from "../../../src/index.js";
import { expect, pixelTest } from "../support/pixelTest.js";

pixelTest("each frame of an animation is the picture of its values, at once", async (stage) => {
  const { scene } = stage.scene({ distance: 2 });
  new HemisphericLight("sky", Vector3.Up(), scene);
  const ball = CreateSphere("ball", {}, scene);
  const optionsAt = (t) => ({
    rim: { mode: "ink", threshold: t / 2 },
    outline: { width: 2 + 4 * t, color: new Color3(t, 0, 0) },
  });
  const look = applyToon(scene, optionsAt(0));
  const group = new AnimationGroup("all", scene);
  for (const [target, path, type, from, to] of [
    [look, "rim.threshold", Animation.ANIMATIONTYPE_FLOAT, 0, 0.5],
    [look, "outline.width", Animation.ANIMATIONTYPE_FLOAT, 2, 6],
    [lineOf(ball), "color", Animation.ANIMATIONTYPE_COLOR3, Color3.Black(), Color3.Red()],
  ]) {
    const animation = new Animation(path, path, 2, type);
    animation.setKeys([from, to].map((value, i) => ({ frame: 2 * i, value })));
    group.addTargetedAnimation(animation, target);
  }
  group.start().pause();
  const start = await stage.shoot(scene);

  const frames = [1, 2].map((frame) => (group.goToFrame(frame), stage.frame(scene)));

  group.dispose();
  expect(frames[0].differences(start)).to.be.above(500);
  for (const [i, t] of [0.5, 1].entries()) {
    look.set({ preset: "default", ...optionsAt(t) });
    expect(frames[i].differences(await stage.shoot(scene))).to.equal(0);
  }
});
