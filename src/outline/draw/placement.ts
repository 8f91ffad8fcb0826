import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { StoredHull } from "../store/storedHull.js";
import { areMirrored, copyMatrix } from "./affine.js";
import type { View } from "./view.js";

/** Fills `box` with the centre and half-sizes of Babylon's bounding box for a mesh. */
export function readBox(mesh: AbstractMesh, box: Float64Array): Float64Array {
  const { center, extendSize } = mesh.getBoundingInfo().boundingBox;
  center.toArray(box as never);
  extendSize.toArray(box as never, 3);
  return box;
}

/**
 * Fills `box` with a cube that a skinned hull's limbs stay in, carried by the bone at its middle. Babylon's box stays
 * behind when the bones walk off.
 */
export function poseBox({ box: rest, middleBone }: StoredHull, bones: Float32Array, box: Float64Array): Float64Array {
  const at = 16 * middleBone;
  let squaredScale = 0;
  for (let i = 0, m = at; i < 3; i++, m++) {
    box[i] = bones[m] * rest[0] + bones[m + 4] * rest[1] + bones[m + 8] * rest[2] + bones[m + 12];
    squaredScale = Math.max(squaredScale, bones[m] ** 2 + bones[m + 4] ** 2 + bones[m + 8] ** 2);
  }
  box[3] = box[4] = box[5] = Math.sqrt(squaredScale) * Math.max(rest[3], rest[4], rest[5]);
  return box;
}

const scratchMatrix = new Float64Array(16);
const scratchBox = new Float64Array(6);

/** Where a mesh's box lies in the view. One object is filled in again for mesh after mesh. */
export class Placement {
  /** The rows of the matrix from the mesh to the view. */
  readonly rows = new Float64Array(16).fill(1, 15);
  /** Of the box's centre, and of its nearest corner. */
  depth = 0;
  nearest = 0;
  /** Half the box's longest side. Unlike Babylon's bounding sphere, it stays the same as the mesh turns. */
  radius = 0;
  isMirrored = false;
  private box: Float64Array = scratchBox;

  /** This runs for every line that moves in the view, so it works out only what all of them need. */
  set(view: View, m: Float64Array, at: number, box: Float64Array): void {
    const { rows } = this;
    const v = view.rows;
    // In locals, as each store to an array would have these read again.
    // prettier-ignore
    const xx = m[at], xy = m[at + 1], xz = m[at + 2],
      yx = m[at + 4], yy = m[at + 5], yz = m[at + 6],
      zx = m[at + 8], zy = m[at + 9], zz = m[at + 10],
      tx = m[at + 12], ty = m[at + 13], tz = m[at + 14];
    let squaredX = 0;
    let squaredY = 0;
    let squaredZ = 0;
    for (let row = 0; row < 12; row += 4) {
      const a = v[row];
      const b = v[row + 1];
      const c = v[row + 2];
      squaredX += (rows[row] = a * xx + b * xy + c * xz) ** 2;
      squaredY += (rows[row + 1] = a * yx + b * yy + c * yz) ** 2;
      squaredZ += (rows[row + 2] = a * zx + b * zy + c * zz) ** 2;
      rows[row + 3] = a * tx + b * ty + c * tz + v[row + 3];
    }
    this.box = box;
    this.depth = this.centreAlong(2);
    this.nearest = this.depth - this.reachAlong(2);
    this.radius = Math.sqrt(Math.max(squaredX * box[3] ** 2, squaredY * box[4] ** 2, squaredZ * box[5] ** 2));
    this.isMirrored = areMirrored(rows[0], rows[1], rows[2], rows[4], rows[5], rows[6], rows[8], rows[9], rows[10]);
  }

  centreAlong(axis: number): number {
    const { rows, box } = this;
    return rows[4 * axis] * box[0] + rows[4 * axis + 1] * box[1] + rows[4 * axis + 2] * box[2] + rows[4 * axis + 3];
  }

  /** How far the box reaches from its centre along an axis of the view. */
  reachAlong(axis: number): number {
    const { rows, box } = this;
    const { abs } = Math;
    return abs(rows[4 * axis]) * box[3] + abs(rows[4 * axis + 1]) * box[4] + abs(rows[4 * axis + 2]) * box[5];
  }

  setFromMesh(view: View, mesh: AbstractMesh): void {
    copyMatrix(mesh.getWorldMatrix().asArray(), 0, scratchMatrix, 0);
    this.set(view, scratchMatrix, 0, readBox(mesh, scratchBox));
  }

  /** The most that the matrix stretches one of the mesh's axes. */
  get scale(): number {
    const { rows } = this;
    let squared = 0;
    for (let i = 0; i < 3; i++) squared = Math.max(squared, rows[i] ** 2 + rows[i + 4] ** 2 + rows[i + 8] ** 2);
    return Math.sqrt(squared);
  }

  get farthest(): number {
    return 2 * this.depth - this.nearest;
  }

  /** Whether the eye may be inside the box, or the near plane may cut it open in sight. */
  mayHoldEye(view: View): boolean {
    if (this.nearest > view.nearPlane) return false;
    const margin = view.nearReach;
    return (
      Math.abs(this.centreAlong(0)) < this.reachAlong(0) + margin &&
      Math.abs(this.centreAlong(1)) < this.reachAlong(1) + margin
    );
  }
}
