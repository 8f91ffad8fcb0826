import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import type { InstanceBatch } from "../../engine/groupHooks.js";
import { drawnMaterialOf, indexOfSubMesh } from "../../engine/meshInternals.js";
import { masterOf } from "../../engine/sceneGraph.js";
import type { Lines } from "../lines.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { Roster } from "./roster.js";
import { Routine, stateOf } from "./routine.js";
import type { Stroke } from "./stroke.js";
import type { View } from "./view.js";

/** A submesh may be drawn with another effect or state in each pass, and keeps a routine for this many. */
const MOST_ROUTINES = 4;

/** Keeps plain strokes as routines, and inks a mesh by its routine while that holds. */
export class Repeater {
  constructor(
    private readonly lines: Lines,
    private readonly roster: Roster,
    private readonly view: View,
  ) {}

  /** Inks a lone, opaque mesh as it was inked before. Returns false if that will not do. */
  repeat(mesh: Mesh, subMesh: SubMesh, batch: InstanceBatch, effect: Effect): boolean {
    const index = indexOfSubMesh(subMesh);
    if (batch.visibleInstances[index] || !batch.renderSelf[index] || masterOf(mesh)) return false;
    const material = drawnMaterialOf(mesh)!;
    const state = stateOf(material, this.view);
    let routine = this.roster.expected;
    if (!routine?.holds(mesh, subMesh, effect, material, state))
      routine = this.find(mesh, subMesh, effect, material, state);
    if (!routine?.isHullCurrent(mesh, this.view)) return false;
    this.roster.addRoutine(routine, mesh);
    return true;
  }

  /** Inks a lone mesh that has its own, plain line, and keeps that as a routine. Returns false if it cannot be kept. */
  start(stroke: Stroke, drawn: DrawnMesh): boolean {
    const part = drawn.part!;
    const state = stateOf(drawn.material, this.view);
    // An open mesh must first be known to have no neighbour across a seam.
    if (state < 0 || (part.mayJoin && part.shape.joint !== null)) return false;
    const routines = (drawn.entry.routines[part.index] ??= []);
    if (routines.unshift(new Routine(stroke, drawn, state)) > MOST_ROUTINES) routines.pop()!.drop();
    this.roster.addRoutine(routines[0], drawn.mesh);
    return true;
  }

  private find(mesh: Mesh, subMesh: SubMesh, effect: Effect, material: Material, state: number): Routine | null {
    const { latest } = this.roster;
    // Culling shifts the places, but mostly leaves each mesh after the same one.
    if (latest?.next?.holds(mesh, subMesh, effect, material, state)) return latest.next;
    const routines = this.lines.find(mesh)?.routines[indexOfSubMesh(subMesh)];
    for (let i = 0; routines && i < routines.length; i++) {
      const routine = routines[i];
      if (!routine.holds(mesh, subMesh, effect, material, state)) continue;
      if (latest?.subMesh) latest.next = routine;
      return routine;
    }
    return null;
  }
}
