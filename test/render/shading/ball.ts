import {
  Camera,
  Color3,
  Constants,
  CreateSphere,
  PBRMaterial,
  RawCubeTexture,
  RawTexture,
  StandardMaterial,
  Vector3,
} from "@babylonjs/core";
import { colorDistance, type Picture, type Rgb } from "../support/picture.js";
import type { Stage } from "../support/stage.js";

export const KINDS = ["Standard", "PBR"] as const;
const SIZE = 96;
const HALF_VIEW = 1.25;
// In pixels, and far enough to clear an anti-aliased edge.
const NUDGES = [
  [1.2, 0],
  [0, 1.2],
  [0.8, 0.8],
  [0.8, -0.8],
];

/** A material whose albedo shows as `color`. The PBR one is a polished metal, as glTF's default nearly is. */
export function materialOf(kind: string, color: Color3, scene) {
  if (kind === "Standard") return Object.assign(new StandardMaterial(kind, scene), { diffuseColor: color });
  return Object.assign(new PBRMaterial(kind, scene), {
    albedoColor: color.toLinearSpace(),
    metallic: 1,
    roughness: 0.3,
  });
}

export const EYE = new Vector3(0, 0, -6);

/** A ball of radius 1 in an unlit scene, seen along +z without perspective. */
export function ballScene(stage: Stage, kind: string, color = new Color3(0.6, 0.6, 0.6)) {
  const { scene, camera } = stage.scene({ width: SIZE, distance: 6 });
  camera.mode = Camera.ORTHOGRAPHIC_CAMERA;
  Object.assign(camera, { orthoLeft: -HALF_VIEW, orthoRight: HALF_VIEW, orthoBottom: -HALF_VIEW, orthoTop: HALF_VIEW });
  const ball = CreateSphere("ball", { diameter: 2, segments: 32 }, scene);
  const material = (ball.material = materialOf(kind, color, scene));
  return { scene, camera, ball, material };
}

/** The point of the ball, which is also its normal, under a pixel's centre. Null near the edge and beyond. */
export function pointAt(x: number, y: number) {
  const [u, v] = [x, y].map((at) => (((at + 0.5) / SIZE) * 2 - 1) * HALF_VIEW);
  return u * u + v * v > 0.985 ? null : new Vector3(u, -v, -Math.sqrt(1 - u * u - v * v));
}

/** Compares the ball with a formula for its displayed colour, leaving out pixels next to one of its steps. */
export function compare(picture: Picture, formula: (point: Vector3) => Color3) {
  const shown = (point: Vector3) =>
    formula(point)
      .asArray()
      .map((value) => 255 * Math.min(1, value)) as Rgb;
  let worst = 0;
  const compared = picture.count((color, x, y) => {
    const point = pointAt(x, y);
    if (!point) return false;
    const expected = shown(point);
    // On a smooth slope, a point's colour is midway between its neighbours'.
    const isAtStep = NUDGES.some(([right, down]) => {
      const near = [pointAt(x + right, y + down), pointAt(x - right, y - down)];
      if (near.includes(null)) return true;
      const [ahead, behind] = near.map(shown);
      return colorDistance(ahead.map((value, i) => (value + behind[i]) / 2) as Rgb, expected) > 0.5;
    });
    if (isAtStep) return false;
    worst = Math.max(worst, colorDistance(color, expected));
    return true;
  });
  if (compared < 1500) throw new Error(`Only ${compared} pixels were compared.`);
  return worst;
}

/** The colours of the ball, or of another region, darkest first, leaving out the pixels of anti-aliased edges. */
export function tonesOf(picture: Picture, within: (x: number, y: number) => unknown = pointAt) {
  const tones: { color: Rgb; count: number }[] = [];
  picture.count((color, x, y) => {
    const isFlat = [
      [1, 0],
      [0, 1],
      [1, 1],
    ].every(([right, down]) => colorDistance(color, picture.at(x + right, y + down)) === 0);
    if (!within(x, y) || !isFlat) return false;
    const tone = tones.find((known) => colorDistance(known.color, color) <= 1);
    if (tone) tone.count++;
    else tones.push({ color, count: 1 });
    return true;
  });
  const flat = tones.reduce((sum, { count }) => sum + count, 0);
  if (flat < 0.75 * picture.count((_, x, y) => !!within(x, y))) throw new Error("The tones are not flat.");
  return tones
    .filter(({ count }) => count > 4)
    .map(({ color }) => color)
    .sort((a, b) => a[1] - b[1]);
}

/** A grey environment whose faces +x, -x, +y, -y, +z and -z have these values. */
export function environment(scene, faces: number[]) {
  const data = faces.map((value) => Uint8Array.from({ length: 8 * 8 * 4 }, (_, i) => (i % 4 === 3 ? 255 : value)));
  return new RawCubeTexture(scene, data, 8, Constants.TEXTUREFORMAT_RGBA, Constants.TEXTURETYPE_UNSIGNED_BYTE, true);
}

/** An unfiltered texture from rows of colours, top row first. */
export function textureOf(scene, ...rows: Color3[][]) {
  const data = Uint8Array.from(
    rows.flat().flatMap((color) => [...color.asArray(), 1]),
    (value) => Math.round(value * 255),
  );
  return RawTexture.CreateRGBATexture(data, rows[0].length, rows.length, scene, false, false, 1);
}
