export type Rgb = [number, number, number];

/** Pixels read back from a canvas, with y pointing down. */
export class Picture {
  constructor(readonly image: ImageData) {}

  static of(source: HTMLCanvasElement) {
    const context = new OffscreenCanvas(source.width, source.height).getContext("2d", { willReadFrequently: true });
    context.drawImage(source, 0, 0);
    return new Picture(context.getImageData(0, 0, source.width, source.height));
  }

  get width() {
    return this.image.width;
  }

  get height() {
    return this.image.height;
  }

  at(x: number, y: number): Rgb {
    const { data } = this.image;
    const start = (Math.floor(y) * this.width + Math.floor(x)) * 4;
    return [data[start], data[start + 1], data[start + 2]];
  }

  /** How many pixels pass the check. */
  count(check: (color: Rgb, x: number, y: number) => boolean) {
    let count = 0;
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) if (check(this.at(x, y), x, y)) count++;
    }
    return count;
  }

  /** How many pixels differ from the other picture's by more than the tolerance, in any channel. */
  differences(other: Picture, tolerance = 0) {
    return this.count((color, x, y) => colorDistance(color, other.at(x, y)) > tolerance);
  }

  /** Writes test-output/NAME.png, to look at. */
  save(name: string) {
    return saveSheet(name, [this], 1);
  }
}

export const colorDistance = (a: Rgb, b: Rgb) => Math.max(...a.map((channel, i) => Math.abs(channel - b[i])));

/** Writes pictures of one size side by side to test-output/NAME.png. */
export async function saveSheet(name: string, pictures: Picture[], columns: number) {
  const { width, height } = pictures[0];
  const canvas = document.createElement("canvas");
  canvas.width = width * columns;
  canvas.height = height * Math.ceil(pictures.length / columns);
  pictures.forEach(({ image }, i) =>
    canvas.getContext("2d").putImageData(image, (i % columns) * width, Math.floor(i / columns) * height),
  );
  await globalThis.savePicture(name, canvas.toDataURL());
}
