import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.pure.js";
import { announceInstanceCopies } from "../engine/savingInternals.js";
import { FORMAT_VERSION, readSaved } from "../options/format.js";
import type { OutlineRenderer } from "./outlineRenderer.js";
import { type OutlineOptions, outlineParameters, type OutlineValues } from "./parameters.js";

/** What the library adds to the saved form of a mesh, and `toonLines` to that of each of its instances. */
interface SavedMesh {
  /** The distinct lines of a mesh and its instances. */
  toonOutline?: { version: number; options: (OutlineOptions | false)[] };
  /** A place in those for the whole mesh, then for each submesh. Null inherits. */
  toonLines?: (number | null)[];
  instances?: SavedMesh[];
}

const pairsOf = (mesh: Mesh, saved: SavedMesh): [AbstractMesh, SavedMesh][] =>
  [mesh, ...mesh.instances.filter((instance) => !instance.doNotSerialize)].map((each, i) => [
    each,
    i === 0 ? saved : saved.instances![i - 1],
  ]);

const lineList = {
  read: (lines: (OutlineOptions | false)[]) => lines.map((line) => line && outlineParameters.read(line, "outline")),
};

let isRegistered = false;

/**
 * Makes lines travel with saved meshes. `SerializeMesh` and `ImportMeshAsync` skip scene components, and clones share
 * `metadata`, which exporters also write, so this extends the two methods that every save and load goes through.
 */
export function registerOutlines(renderers: typeof OutlineRenderer): void {
  if (isRegistered) return;
  isRegistered = true;
  announceInstanceCopies();
  const { prototype, Parse } = Mesh;
  const { serialize } = prototype;

  prototype.serialize = function (target) {
    const saved: SavedMesh = serialize.call(this, target);
    const places = new Map<OutlineValues | false, number>();
    const placeOf = (line: OutlineValues | false): number => places.get(line) ?? places.set(line, places.size).size - 1;
    for (const [mesh, record] of pairsOf(this, saved)) {
      const lines = renderers.linesOf(mesh);
      if (lines.some((line) => line !== undefined)) {
        record.toonLines = lines.map((line) => (line === undefined ? null : placeOf(line)));
      }
    }
    const options = [...places.keys()].map((line) => line && (outlineParameters.save(line) as OutlineOptions));
    if (options.length > 0) saved.toonOutline = { version: FORMAT_VERSION, options };
    return saved;
  };

  Mesh.Parse = (saved: SavedMesh & { name: string }, scene, rootUrl) => {
    if (!saved.toonOutline) return Parse(saved, scene, rootUrl);
    const what = `The outline of mesh "${saved.name}"`;
    const lines = readSaved(lineList, saved.toonOutline, what, rootUrl);
    const loaded = Parse(saved, scene, rootUrl);
    for (const [mesh, { toonLines }] of pairsOf(loaded, saved)) {
      if (toonLines)
        renderers.for(scene).setLines(
          mesh,
          toonLines.map((place) => lines[place!]),
        );
    }
    return loaded;
  };
}
