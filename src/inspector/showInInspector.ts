import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { IInspectable } from "@babylonjs/core/Misc/iInspectable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Look } from "../look/look.js";
import { lookParameters } from "../look/parameters.js";
import { OutlineRenderer } from "../outline/outlineRenderer.js";
import { shadingParameters } from "../shading/parameters.js";
import { toonPluginOf } from "../shading/toonMaterialPlugin.js";
import { createRows, isToonRow } from "./rows.js";

const KEY = "inspectableCustomProperties";

/** Adds rows after the holder's own. They are made when the Inspector first asks, so an unseen mesh costs little. */
function addRows(holder: Scene | Material | AbstractMesh, create: () => IInspectable[] | null): void {
  let list: IInspectable[] | undefined;
  let isWhole = false;
  const set = (given?: IInspectable[]): void => {
    // Babylon copies the list to a clone, as nulls.
    list = given?.filter((row) => row && !isToonRow(row));
    isWhole = false;
  };
  const get = (): IInspectable[] | undefined => {
    const rows = !isWhole && create();
    if (rows) [list, isWhole] = [[...(list ?? []), ...rows], true];
    return list;
  };
  set((holder as Material)[KEY]);
  Object.defineProperty(holder, KEY, { configurable: true, get, set });
}

function showShading(material: Material): void {
  addRows(material, () => {
    const toon = toonPluginOf(material);
    return (
      toon &&
      createRows(
        material,
        shadingParameters.fields,
        () => toon.options,
        (options) => toon.set(options),
      )
    );
  });
}

function showLine(mesh: AbstractMesh): void {
  addRows(mesh, () => {
    const { outline } = lookParameters.fields;
    const ink = (): OutlineRenderer => OutlineRenderer.for(mesh.getScene());
    const values = (): { outline: typeof outline.default } => ({ outline: ink().optionsOf(mesh) ?? false });
    const change = (options: { outline: never }): void =>
      ink().addMesh(mesh, outline.read(options.outline, "outline", values().outline));
    return createRows(mesh, { outline }, values, change);
  });
}

const followed = /* @__PURE__ */ new WeakSet<Scene>();

/**
 * Puts the options in the "Custom" section of Babylon's Inspector: shading on each toon material, and the line on each
 * mesh, those added later too. Safe to call again.
 * @param look Its options appear on the scene itself.
 */
export function showInInspector(scene: Scene, look?: Look): void {
  const { outline } = lookParameters.fields;
  if (look) {
    const fields = { outline, ...shadingParameters.fields };
    addRows(scene, () =>
      createRows(
        scene,
        fields,
        () => look,
        (options) => look.set(options),
      ),
    );
  }
  if (followed.has(scene)) return;
  followed.add(scene);
  scene.materials.forEach(showShading);
  scene.meshes.forEach(showLine);
  scene.onNewMaterialAddedObservable.add(showShading);
  scene.onNewMeshAddedObservable.add(showLine);
}
