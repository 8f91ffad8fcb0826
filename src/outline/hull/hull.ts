import { type Adjacency, connect, nextBorder, nextEdge } from "./adjacency.js";
import { driftOf, middleBoneOf, type Rig } from "./drift.js";
import { directionsOf, faceNormalsOf } from "./normals.js";
import { classifyPieces } from "./pieces.js";
import type { Surface } from "./quads.js";
import { type Runs, runsOf, type Simplifier, simplify } from "./simplify.js";
import { pick, type Soup, type Triangles } from "./soup.js";
import { frameTexels, pointTexels } from "./texels.js";
import { boxOf, hashOfThree, keepApart, radiusOf, weld, type Weld, weldHolds } from "./weld.js";

/** A mesh's triangles and the data of their vertices. */
export interface HullSource {
  readonly soup: Soup;
  readonly positions: Float32Array;
  /** Given when the hull is to follow the mesh's own normals, unwelded. */
  readonly normals: Float32Array | null;
  readonly rig: Rig;
}

export interface Level extends Triangles {
  /** How far the level may lie from the full surface, as a share of the hull's radius. */
  readonly error: number;
}

/** Below this many triangles, a coarser level saves less than it costs to choose. */
const FEW_TRIANGLES = 400;
const COARSEST_ERROR = 1 / 16;

/** The welded surface of a mesh, at one or more levels of detail. */
export class Hull {
  /** The centre and half-sizes of the rest pose. */
  readonly box: Float64Array;
  readonly middleBone: number;
  readonly hasBorder: boolean;
  /** From the finest to the coarsest. */
  readonly levels: Level[];
  /** By level. A mesh is seen at few of its levels, so each is connected when it is first drawn. */
  private readonly adjacencies: Adjacency[] = [];
  private readonly weld: Weld;
  private readonly drift: Float32Array | null;
  readonly soup: Soup;
  private readonly rig: Rig;
  private positions!: Float32Array;
  private directions!: Float32Array;
  private isCoarsest: boolean;
  private runs?: Runs;

  /** @param earlier The hull of the same mesh before its vertices were edited. */
  constructor(
    source: HullSource,
    private readonly earlier: { weld: Weld | null } | null = null,
  ) {
    const { soup, positions, normals, rig } = source;
    const drift = normals ? null : driftOf(positions, rig);
    this.soup = soup;
    this.rig = rig;
    this.weld = normals ? keepApart(soup.origins.length) : weld(positions, drift, earlier?.weld);
    this.drift = drift && this.atPoints(drift, 3);
    this.positions = this.atPoints(positions, 3);
    this.box = boxOf(this.positions);
    this.middleBone = middleBoneOf(positions, this.box, rig);
    const corners = new Uint32Array(soup.corners.length);
    for (let i = 0; i < corners.length; i++) corners[i] = this.weld.pointOfVertex[soup.corners[i]];
    this.levels = [{ corners, patchStarts: soup.patchStarts, error: 0 }];
    this.hasBorder = nextBorder(this.adjacency()) >= 0;
    this.directions = normals ?? directionsOf(this.adjacency(), this.positions);
    // Unwelded hulls would crack, and edited ones would outgrow their levels.
    this.isCoarsest = !!(normals || earlier);
  }

  get radius(): number {
    return radiusOf(this.box);
  }

  get pointCount(): number {
    return this.weld.vertexOfPoint.length;
  }

  get canSimplify(): boolean {
    return !this.isCoarsest && this.levels.at(-1)!.corners.length > 3 * FEW_TRIANGLES;
  }

  /** Adds a coarser level, unless the shape has too little left to lose. */
  simplifyFurther(simplifier: Simplifier): void {
    const last = this.levels.at(-1)!;
    const allowed = COARSEST_ERROR * this.radius;
    this.runs ??= runsOf(this.adjacency());
    const next = simplify(simplifier, this.runs, this.positions, this.drift, allowed);
    this.isCoarsest = !(next.corners.length > 0 && next.corners.length < 0.75 * last.corners.length);
    if (this.isCoarsest) this.runs = [];
    // The errors of successive steps are unrelated, so they add as the sides of a right angle do.
    else this.levels.push({ ...next, error: Math.hypot(last.error, next.error / this.radius) });
  }

  /** The hull for edited vertices: this one, moved, if it was built for edits and its welds still hold. */
  edited(source: HullSource): Hull {
    const sameVertices = source.soup === this.soup;
    if (!this.earlier || !sameVertices || !weldHolds(this.weld, source.positions)) {
      return new Hull(source, { weld: sameVertices ? this.weld : null });
    }
    this.positions = this.atPoints(source.positions, 3);
    this.box.set(boxOf(this.positions));
    this.directions = source.normals ?? directionsOf(this.adjacency(), this.positions);
    return this;
  }

  /** @param ownVertices Whether quads are to name the mesh's own vertices, as the material path needs. */
  surface(level: number, ownVertices: boolean): Surface {
    const { positions, directions } = this;
    const { corners } = this.levels[level];
    return {
      ...this.adjacency(level),
      positions,
      directions,
      faceNormals: faceNormalsOf(corners, positions),
      names: ownVertices ? this.soup.corners : corners,
      bends: ownVertices || !!this.drift || !!this.earlier,
    };
  }

  pointTexels(): Float32Array {
    const skins = this.rig.skins.map(({ bones, weights }) => ({
      bones: this.atPoints(bones, 4),
      weights: this.atPoints(weights, 4),
    }));
    return pointTexels(this.positions, this.directions, skins);
  }

  /** The points at one morph target's full influence. Directions come from that shape, so normal deltas are not needed. */
  morphTexels(target: number): Float32Array {
    const positions = this.atPoints(this.rig.morphed(target), 3);
    return pointTexels(positions, this.weld.tolerance ? directionsOf(this.adjacency(), positions) : this.directions);
  }

  frameTexels(): Float32Array {
    return frameTexels(this.soup, this.adjacency(), this.positions, this.directions);
  }

  /** Calls `visit` with hashes of the places where each boundary edge starts and ends. */
  forEachBorder(visit: (from: number, to: number) => void): void {
    const full = this.adjacency();
    const { corners } = full;
    const cell = (corner: number, axis: number): number =>
      Math.round(this.positions[3 * corners[corner] + axis] * 2 ** 16);
    const placeOf = (corner: number): number => hashOfThree(cell(corner, 0), cell(corner, 1), cell(corner, 2));
    for (let edge = nextBorder(full); edge >= 0; edge = nextBorder(full, edge)) {
      visit(placeOf(edge), placeOf(nextEdge(edge)));
    }
  }

  private atPoints(data: Float32Array, size: number): Float32Array {
    return pick(data, size, this.weld.vertexOfPoint);
  }

  private adjacency(level = 0): Adjacency {
    return (this.adjacencies[level] ??= classifyPieces(
      connect(this.levels[level], this.pointCount),
      this.positions,
      this.rig.skins.length > 0,
    ));
  }
}
