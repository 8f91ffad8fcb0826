import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { defineLiveOptions, type LiveOptions } from "../options/live.js";
import { OutlineRenderer } from "./outlineRenderer.js";
import { type OutlineOptions, outlineParameters, type OutlineValues } from "./parameters.js";

/**
 * The options of a mesh's own line as live properties, for `Animation` to drive: `lineOf(mesh).width = 4`.
 * While the mesh has no line of its own they read as the defaults, and setting one gives it a line.
 */
export function lineOf(mesh: AbstractMesh): LiveOptions<OutlineOptions, OutlineValues> {
  const ink = (): OutlineRenderer => OutlineRenderer.for(mesh.getScene());
  const values = (): OutlineValues => (!mesh.isDisposed() && ink().optionsOf(mesh)) || outlineParameters.default;
  return defineLiveOptions({} as never, outlineParameters.fields, values, (_, options) => {
    // An animation may outlive the mesh, and must not throw in the render loop.
    if (!mesh.isDisposed()) ink().addMesh(mesh, outlineParameters.read(options, "", values()));
  });
}
