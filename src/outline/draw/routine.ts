import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { drawnMaterialOf } from "../../engine/meshInternals.js";
import { TWO_SIDED } from "../shaders/layout.js";
import type { Part } from "../store/part.js";
import type { QuadList } from "../store/quadList.js";
import type { StoredHull } from "../store/storedHull.js";
import type { Style } from "../style.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Stroke } from "./stroke.js";
import { CUT_OR_FOGGED, LOG_DEPTH } from "./variant.js";
import type { View } from "./view.js";

/**
 * What the stroker decided for a plain line on an opaque mesh, kept so that later frames and further instances only
 * measure and queue it. Most lines are such, and deciding anew costs several times as much.
 */
export class Routine {
  /** The routine that was drawn next last time. Frames are alike, so this saves looking it up. */
  next: Routine | null = null;
  /** Null once the routine has been dropped. */
  subMesh: SubMesh | null = null;
  part!: Part;
  effect!: Effect;
  material!: Material;
  style!: Style;
  stored!: StoredHull;
  /** The list that was used last, with its rounding fins. It also says whether the hull is still current. */
  list!: QuadList;
  surroundings = 0;
  flags = 0;
  variant = 0;
  isSkinned = false;
  /** False where the line came from an instance or a master mesh, whose changes do not drop this routine. */
  isOwnLine = false;
  /** Whether another list may serve: a coarser one, or one without rounding fins. */
  hasChoice = false;
  /** Whether the mesh has other submeshes, which may turn into windows. */
  isPartial = false;
  // The mesh's box. Fields sit beside the object in memory, where a typed array does not.
  x = 0.5;
  y = 0.5;
  z = 0.5;
  halfX = 0.5;
  halfY = 0.5;
  halfZ = 0.5;

  /** Keeps what was decided for a stroke, if it is plain enough that only its size and place can change. */
  static of(stroke: Stroke, drawn: DrawnMesh, view: View): Routine | null {
    const { stored, material } = drawn;
    const part = drawn.part!;
    const surroundings = view.surroundingsOf(material);
    const isPlain = stroke.style.isPlain && stroke.cover === "hull" && !(stroke.variant & ~(LOG_DEPTH | CUT_OR_FOGGED));
    const isUsual = !stroke.isDerived && !drawn.isBlended && !drawn.traits.isMorphed && surroundings >= 0;
    // An open mesh has a routine only once it is known to have no neighbour across a seam.
    if (!isPlain || !isUsual || stored.isEdited || (part.mayJoin && part.shape.joint !== null)) return null;

    const routine = (part.routine ??= new Routine());
    routine.part = part;
    routine.subMesh = drawn.subMesh;
    routine.effect = drawn.effect;
    routine.material = material;
    routine.surroundings = surroundings;
    routine.style = stroke.style;
    routine.stored = stored;
    routine.list = stored.line(part.index, stroke.level, "hull", !!(drawn.flags & TWO_SIDED), false, true);
    routine.hasChoice = stored.isDense || routine.list.essentialCount < routine.list.count;
    routine.flags = stroke.flags;
    routine.variant = stroke.variant;
    routine.isPartial = part.shape.parts.length > 1;
    routine.isSkinned = drawn.bones > 0;
    routine.setBox(drawn.box);
    return routine;
  }

  /** Whether nothing has changed that bears on the line of the mesh that has just been drawn. */
  holds(mesh: Mesh, effect: Effect, view: View): boolean {
    const { material } = this;
    return (
      this.isOwnLine &&
      this.effect === effect &&
      drawnMaterialOf(mesh) === material &&
      this.surroundings === view.surroundingsOf(material) &&
      this.list.isCurrent &&
      !(this.isPartial && this.part.shape.hasWindow(view.stamp)) &&
      this.part.fits(mesh, material)
    );
  }

  setBox(box: Float64Array): void {
    this.x = box[0];
    this.y = box[1];
    this.z = box[2];
    this.halfX = box[3];
    this.halfY = box[4];
    this.halfZ = box[5];
  }

  drop(): void {
    this.subMesh = this.next = null;
    // Another routine may still have this one as its next.
    this.part = this.effect = this.material = this.style = this.stored = this.list = null!;
  }
}
