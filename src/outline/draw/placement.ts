import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { StoredHull } from "../store/storedHull.js";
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

const scratchBox = new Float64Array(6);

/** Where a mesh's box lies in the view. One object is filled in again for mesh after mesh. */
export class Placement {
  /** The rows of the matrix from the mesh to the view. */
  readonly rows = new Float64Array(16).fill(1, 15);
  readonly centre = new Float64Array(3);
  /** How far the box reaches from its centre, along each axis of the view. */
  readonly reach = new Float64Array(3);
  /** Half the box's longest side. Unlike Babylon's bounding sphere, it stays the same as the mesh turns. */
  radius = 0;
  /** The most that the matrix stretches one of the mesh's axes. */
  scale = 1;
  isMirrored = false;

  /** @param origin What has been subtracted from the matrix's translation. */
  set(view: View, matrix: ArrayLike<number>, at: number, origin: Vector3 | null, box: Float64Array): void {
    const { rows, centre, reach } = this;
    const x = matrix[at + 12] + (origin ? origin.x : 0);
    const y = matrix[at + 13] + (origin ? origin.y : 0);
    const z = matrix[at + 14] + (origin ? origin.z : 0);
    let squaredX = 0;
    let squaredY = 0;
    let squaredZ = 0;
    for (let axis = 0; axis < 3; axis++) {
      const u = view.rows[4 * axis];
      const v = view.rows[4 * axis + 1];
      const w = view.rows[4 * axis + 2];
      const a = (rows[4 * axis] = u * matrix[at] + v * matrix[at + 1] + w * matrix[at + 2]);
      const b = (rows[4 * axis + 1] = u * matrix[at + 4] + v * matrix[at + 5] + w * matrix[at + 6]);
      const c = (rows[4 * axis + 2] = u * matrix[at + 8] + v * matrix[at + 9] + w * matrix[at + 10]);
      const d = (rows[4 * axis + 3] = u * x + v * y + w * z + view.rows[4 * axis + 3]);
      centre[axis] = a * box[0] + b * box[1] + c * box[2] + d;
      reach[axis] = Math.abs(a) * box[3] + Math.abs(b) * box[4] + Math.abs(c) * box[5];
      squaredX += a * a;
      squaredY += b * b;
      squaredZ += c * c;
    }
    this.scale = Math.sqrt(Math.max(squaredX, squaredY, squaredZ));
    this.radius = Math.sqrt(
      Math.max(squaredX * box[3] * box[3], squaredY * box[4] * box[4], squaredZ * box[5] * box[5]),
    );
    this.isMirrored = isMirroredAt(rows, 0);
  }

  setFromMesh(view: View, mesh: AbstractMesh): void {
    this.set(view, mesh.getWorldMatrix().asArray(), 0, null, readBox(mesh, scratchBox));
  }

  get nearest(): number {
    return this.centre[2] - this.reach[2];
  }

  get farthest(): number {
    return this.centre[2] + this.reach[2];
  }

  /** Whether the eye may be inside the box, or the near plane may cut it open in sight. */
  mayHoldEye(view: View): boolean {
    if (this.nearest > view.nearPlane) return false;
    const margin = view.nearReach;
    return Math.abs(this.centre[0]) < this.reach[0] + margin && Math.abs(this.centre[1]) < this.reach[1] + margin;
  }
}

/** Whether the 3 × 3 corner of a matrix that has four numbers to a row has a negative determinant. */
export const isMirroredAt = (m: ArrayLike<number>, at: number): boolean =>
  m[at] * (m[at + 5] * m[at + 10] - m[at + 6] * m[at + 9]) -
    m[at + 1] * (m[at + 4] * m[at + 10] - m[at + 6] * m[at + 8]) +
    m[at + 2] * (m[at + 4] * m[at + 9] - m[at + 5] * m[at + 8]) <
  0;
