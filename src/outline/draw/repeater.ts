import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { InstanceBatch } from "../../engine/groupHooks.js";
import { indexOfSubMesh } from "../../engine/meshInternals.js";
import { masterOf } from "../../engine/sceneGraph.js";
import type { Lines } from "../lines.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Roster } from "./roster.js";
import { Routine } from "./routine.js";
import { stateOf } from "./snapshot.js";
import type { Stroke } from "./stroke.js";
import type { View } from "./view.js";

/** A submesh may be drawn with another effect or state in each pass, and keeps a routine for this many. */
const MOST_ROUTINES = 4;

/** Whether a draw is of the mesh alone, at its own world matrix. */
function isLone(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch): boolean {
  const index = indexOfSubMesh(subMesh);
  return !batch.visibleInstances[index] && batch.renderSelf[index] && masterOf(mesh) === null;
}

/** Inks a lone, opaque mesh as it was inked before. Each method returns false if that will not do. */
export class Repeater {
  /** `Routine.drops` when the last pass and this one began. */
  private dropsBefore = -1;
  private dropsAtStart = -1;

  constructor(
    private readonly engine: AbstractEngine,
    private readonly lines: Lines,
    private readonly roster: Roster,
    private readonly view: View,
  ) {}

  begin(): void {
    this.dropsBefore = this.dropsAtStart;
    this.dropsAtStart = Routine.drops;
  }

  /** For a mesh with the same place in the order as in the last frame. This is all that most meshes cost. */
  repeatInPlace(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect | null): boolean {
    const { roster } = this;
    const isCurrent = roster.isOpen && this.dropsBefore === Routine.drops && this.engine.getColorWrite();
    if (!isCurrent || !isLone(mesh, subMesh, batch)) return false;
    if (!roster.nextSnapshot.matches(mesh, subMesh, effect, this.view)) return false;
    roster.stay(mesh);
    return true;
  }

  repeat(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect): boolean {
    const routine = isLone(mesh, subMesh, batch) && this.find(mesh, subMesh, effect);
    if (routine) this.roster.addRoutine(routine, mesh, subMesh, effect);
    return !!routine;
  }

  /** For a mesh that has its own, plain line: keeps that as a routine. */
  start(stroke: Stroke, drawn: DrawnMesh): boolean {
    const { mesh, subMesh, effect, material, entry } = drawn;
    const part = drawn.part!;
    // An open mesh must first be known to have no neighbour across a seam.
    if (stateOf(mesh, material, this.view) < 0 || (part.mayJoin && part.shape.joint !== null)) return false;
    const routines = (entry.routines[part.index] ??= []);
    if (routines.unshift(new Routine(stroke, drawn, this.view)) > MOST_ROUTINES) routines.pop()!.drop();
    this.roster.addRoutine(routines[0], mesh, subMesh, effect);
    return true;
  }

  private find(mesh: Mesh, subMesh: SubMesh, effect: Effect): Routine | null {
    const { latest } = this.roster;
    // Culling shifts the places, but mostly leaves each mesh after the same one.
    if (latest?.next?.holds(mesh, subMesh, effect, this.view)) return latest.next;
    const routines = this.lines.find(mesh)?.routines[indexOfSubMesh(subMesh)];
    for (let i = 0; routines && i < routines.length; i++) {
      if (!routines[i].holds(mesh, subMesh, effect, this.view)) continue;
      if (latest?.stroke) latest.next = routines[i];
      return routines[i];
    }
    return null;
  }
}
