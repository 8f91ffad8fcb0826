import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { applyToon } from "../../../src/look/look.js";
import { lineOf } from "../../../src/outline/lineOf.js";
import { OutlineRenderer } from "../../../src/outline/outlineRenderer.js";
import { ToonMaterialPlugin, toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";
import { box, createScene, widthOf } from "../look/support.js";

const TYPES = new Map<unknown, number>([
  [Number, Animation.ANIMATIONTYPE_FLOAT],
  [Color3, Animation.ANIMATIONTYPE_COLOR3],
  [Vector3, Animation.ANIMATIONTYPE_VECTOR3],
]);

/** A paused animation of ten frames. */
function animate(scene, target, path, from, to) {
  const animation = new Animation(path, path, 10, TYPES.get(from.constructor));
  animation.setKeys([
    { frame: 0, value: from },
    { frame: 10, value: to },
  ]);
  const group = new AnimationGroup(path, scene);
  group.addTargetedAnimation(animation, target);
  return group.start(true).pause();
}

test("an Animation drives a plugin's options, at any depth", () => {
  const scene = createScene();
  const toon = new ToonMaterialPlugin(box(scene).material, {
    rim: true,
    lightDirection: true,
    specular: { hair: true },
  });

  animate(scene, toon, "softness", 0, 0.5).goToFrame(5);
  animate(scene, toon, "rim.color", Color3.Black(), Color3.Red()).goToFrame(5);
  animate(scene, toon, "specular.hair.shift", 0, 1).goToFrame(5);
  animate(scene, toon, "lightDirection.toward", Vector3.Up(), Vector3.Right()).goToFrame(5);

  expect(toon.options).toMatchObject({
    softness: 0.25,
    rim: { color: { r: 0.5, g: 0 }, threshold: 0.2 },
    specular: { hair: { shift: 0.5 } },
    lightDirection: { toward: [0.5, 0.5, 0] },
  });
});

test("a look's animation reaches its meshes, and stops harmlessly with the look", () => {
  const scene = createScene();
  const mesh = box(scene);
  const look = applyToon(scene, { rim: true });
  const width = animate(scene, look, "outline.width", 2, 6);

  width.goToFrame(5);
  animate(scene, look, "rim.threshold", 0, 1).goToFrame(5);
  expect([widthOf(mesh), toonPluginOf(mesh.material).options.rim.threshold]).toEqual([4, 0.5]);

  look.dispose();
  width.goToFrame(7);
  expect(widthOf(mesh)).toBeUndefined();
});

test("one mesh's line is driven alone, keeps its other options, and may be disposed meanwhile", () => {
  const scene = createScene();
  const [mesh, other] = [box(scene), box(scene)];
  applyToon(scene, { outline: { width: 3 } });
  const color = animate(scene, lineOf(mesh), "color", Color3.Black(), Color3.Blue());

  color.goToFrame(5);
  const ink = OutlineRenderer.for(scene);
  expect(ink.optionsOf(mesh)).toMatchObject({ width: 3, color: { b: 0.5 } });
  expect(ink.optionsOf(other).color.b).toBeLessThan(0.2);

  mesh.dispose();
  expect(() => color.goToFrame(7)).not.toThrow();
});

test("weighted animations of a nested option blend", () => {
  const scene = createScene();
  const toon = new ToonMaterialPlugin(box(scene).material, { rim: true });

  for (const value of [0.2, 0.6]) animate(scene, toon, "rim.threshold", value, value).play().weight = 0.5;
  scene.render();

  expect(toon.options.rim.threshold).toBeCloseTo(0.4);
});

test("a nested property is checked, and its group can be given to another plugin", () => {
  const scene = createScene();
  const [toon, other] = [0, 1].map(() => new ToonMaterialPlugin(box(scene).material, { rim: { threshold: 0.3 } }));

  expect(() => (toon.rim.threshold = 99)).toThrow('"rim.threshold"');
  toon.rim.softness = 0.1;
  other.rim = toon.rim;

  expect(other.options.rim).toMatchObject({ threshold: 0.3, softness: 0.1 });
});
