import type { Picture, Rgb } from "./picture.js";

// The measure expects a flat green body and red ink, on any other background.
export const isBody = ([r, g, b]: Rgb) => g > 200 && r < 60 && b < 60;
export const isInk = ([r, g, b]: Rgb) => r > 200 && g < 60 && b < 60;

/** For each pixel, the distance to the nearest pixel of the body, or Infinity beyond `reach`. */
export function distancesToBody(picture: Picture, reach: number) {
  const { width, height } = picture;
  const body = Uint8Array.from({ length: width * height }, (_, i) => Number(isBody(picture.at(i % width, i / width))));
  const distances = Float32Array.from(body, (inside) => (inside ? 0 : Infinity));
  const span = Math.ceil(reach);
  body.forEach((inside, i) => {
    if (!inside || (body[i - 1] && body[i + 1] && body[i - width] && body[i + width])) return;
    const [x, y] = [i % width, Math.floor(i / width)];
    for (let v = Math.max(0, y - span); v <= Math.min(height - 1, y + span); v++) {
      for (let u = Math.max(0, x - span); u <= Math.min(width - 1, x + span); u++) {
        distances[v * width + u] = Math.min(distances[v * width + u], Math.hypot(u - x, v - y));
      }
    }
  });
  return distances;
}

/**
 * Judges a line of `width` pixels from pictures without and with it:
 * - missing: the share of background pixels within 0.7 widths of the body that have no ink;
 * - spill: ink further out than 1.3 widths + 0.5, as a share of the background pixels within one width;
 * - blot: the share of the body that ink covers.
 */
export function measureInk(bare: Picture, inked: Picture, width: number) {
  const distances = distancesToBody(bare, 1.3 * width + 1);
  const count = (check: (distance: number, hasInk: boolean) => boolean) =>
    inked.count((color, x, y) => check(distances[y * bare.width + x], isInk(color)));
  const body = count((distance) => distance === 0);
  const near = count((distance) => distance > 0 && distance <= 0.7 * width);
  return {
    body,
    missing: count((distance, hasInk) => distance > 0 && distance <= 0.7 * width && !hasInk) / near,
    spill:
      count((distance, hasInk) => hasInk && distance > 1.3 * width + 0.5) /
      count((distance) => distance > 0 && distance <= width),
    blot: count((distance, hasInk) => distance === 0 && hasInk) / body,
  };
}
