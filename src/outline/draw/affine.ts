// Matrices as runs of 16 numbers. These run for every line, where a loop takes twice as long.

// prettier-ignore
export function copyMatrix(from: ArrayLike<number>, at: number, into: Float64Array, to: number): void {
  into[to] = from[at]; into[to + 1] = from[at + 1]; into[to + 2] = from[at + 2];
  into[to + 4] = from[at + 4]; into[to + 5] = from[at + 5]; into[to + 6] = from[at + 6];
  into[to + 8] = from[at + 8]; into[to + 9] = from[at + 9]; into[to + 10] = from[at + 10];
  into[to + 12] = from[at + 12]; into[to + 13] = from[at + 13]; into[to + 14] = from[at + 14];
}

// prettier-ignore
export const isSameMatrix = (a: ArrayLike<number>, i: number, b: Float64Array, j: number): boolean =>
  a[i + 12] === b[j + 12] && a[i + 13] === b[j + 13] && a[i + 14] === b[j + 14] &&
  a[i] === b[j] && a[i + 1] === b[j + 1] && a[i + 2] === b[j + 2] &&
  a[i + 4] === b[j + 4] && a[i + 5] === b[j + 5] && a[i + 6] === b[j + 6] &&
  a[i + 8] === b[j + 8] && a[i + 9] === b[j + 9] && a[i + 10] === b[j + 10];

/** Whether three axes have a negative determinant. */
// prettier-ignore
export const areMirrored = (
  xx: number, xy: number, xz: number,
  yx: number, yy: number, yz: number,
  zx: number, zy: number, zz: number,
): boolean => xx * (yy * zz - yz * zy) - xy * (yx * zz - yz * zx) + xz * (yx * zy - yy * zx) < 0;
