import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { isDefaultMaterial } from "../engine/sceneGraph.js";
import { OutlineRenderer } from "../outline/outlineRenderer.js";
import type { OutlineValues } from "../outline/parameters.js";
import { shadingParameters, type ShadingValues } from "../shading/parameters.js";
import { ToonMaterialPlugin, toonPluginOf, whyNoPlugin } from "../shading/toonMaterialPlugin.js";
import { Layers } from "./layer.js";
import { isStandIn } from "./standIns.js";

/** The state of a material's plugin. A material that has none has no options. */
export interface Shading {
  readonly isEnabled: boolean;
  readonly options?: ShadingValues;
}

/** A mesh's own line, `false` for none and no inheriting, or nothing said. */
export type Line = OutlineValues | false | undefined;

/** The values that looks hand out. A clone that arrives with one got it from a look, not from the user. */
export const madeByLooks = /* @__PURE__ */ new WeakSet<object>();

/** Why a look leaves the material unshaded, or null. */
export const whySkipped = (material: Material): string | null =>
  isDefaultMaterial(material)
    ? "It is the scene's default material, which a look never changes."
    : whyNoPlugin(material);

export const shadingLayers = /* @__PURE__ */ new Layers<Material, Shading>({
  read(material) {
    const plugin = toonPluginOf(material);
    return { isEnabled: !!plugin?.isEnabled, options: plugin?.options };
  },
  write(material, { isEnabled, options = shadingParameters.default }) {
    if (whySkipped(material)) return;
    const plugin = toonPluginOf(material) ?? new ToonMaterialPlugin(material, options);
    plugin.set(options);
    plugin.isEnabled = isEnabled;
  },
  baseOf: (found) => (madeByLooks.has(found.options!) ? { isEnabled: false } : found),
  // Only the fields that the user edited sink to the bottom: the rest of what they saw was the look's.
  rebase(base, shown, found) {
    const edits = Object.entries(found.options ?? {}).filter(
      ([name, value]) => value !== shown.options?.[name as keyof ShadingValues],
    );
    return {
      isEnabled: found.isEnabled === shown.isEnabled ? base.isEnabled : found.isEnabled,
      options: base.options && edits.length > 0 ? { ...base.options, ...Object.fromEntries(edits) } : base.options,
    };
  },
});

export const lineLayers = /* @__PURE__ */ new Layers<AbstractMesh, Line>({
  read: (mesh) => OutlineRenderer.for(mesh.getScene()).optionsOf(mesh),
  write(mesh, line) {
    if (mesh.isDisposed()) return;
    const ink = OutlineRenderer.for(mesh.getScene());
    if (line === undefined) ink.removeMesh(mesh);
    else ink.addMesh(mesh, line);
  },
  baseOf: (found) => (found && madeByLooks.has(found) ? undefined : found),
  rebase: (base, _shown, found) => (found && madeByLooks.has(found) ? base : found),
});

const ownMaterial = (material: Material | null): Material | null => (isStandIn(material) ? null : material);

export const materialLayers = /* @__PURE__ */ new Layers<AbstractMesh, Material | null>({
  read: (mesh) => mesh.material,
  write(mesh, material) {
    if (!mesh.isDisposed()) mesh.material = material;
  },
  baseOf: ownMaterial,
  rebase: (_base, _shown, found) => ownMaterial(found),
});
