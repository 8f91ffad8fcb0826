import type { Material } from "@babylonjs/core/Materials/material.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { isDefaultMaterial } from "../engine/sceneGraph.js";
import { originOf, withChanges } from "../options/group.js";
import { OutlineRenderer } from "../outline/outlineRenderer.js";
import type { OutlineValues } from "../outline/parameters.js";
import { whyNoPlugin } from "../shading/materials.js";
import { shadingParameters, type ShadingValues } from "../shading/parameters.js";
import { ToonMaterialPlugin, toonPluginOf } from "../shading/toonMaterialPlugin.js";
import { Layers } from "./layer.js";
import { isStandIn } from "./standIns.js";

/** The state of a material's plugin. A material that has none has no options. */
export interface Shading {
  readonly isEnabled: boolean;
  readonly options?: ShadingValues;
}

/** A mesh's own line, `false` for none and no inheriting, or nothing said. */
export type Line = OutlineValues | false | undefined;

/** Which look handed a value out. */
export const makers = /* @__PURE__ */ new WeakMap<object, { readonly isLive: boolean }>();

/** The user's own plugin under the options that a look gave a material. Its clones have only those options to go by. */
export const basesUnder = /* @__PURE__ */ new WeakMap<object, Shading>();

// A copy that arrives with such a value got it from a look. Once that look has gone, the value is the user's.
const isFromLook = (value?: object | false): boolean => !!value && !!makers.get(originOf(value))?.isLive;

/** Why a look leaves the material unshaded, or null. */
export const whySkipped = (material: Material): string | null =>
  isDefaultMaterial(material)
    ? "It is the scene's default material, which a look never changes."
    : whyNoPlugin(material);

// Only the fields that the user edited sink to the bottom: the rest of what they saw was the look's.
function withEdits(base: ShadingValues, shown: ShadingValues, found: ShadingValues): ShadingValues {
  try {
    return shadingParameters.read(withChanges(shadingParameters, base, shown, found), "");
  } catch {
    // The edit breaks a rule between fields without the look's values beside it, and so ends with the look.
    return base;
  }
}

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
  isSame: (a, b) => a.isEnabled === b.isEnabled && a.options === b.options,
  baseOf(found) {
    if (isFromLook(found.options)) return basesUnder.get(originOf(found.options!)) ?? { isEnabled: false };
    // A look leaves its plugin switched off, with the very object of the defaults.
    return !found.isEnabled && found.options === shadingParameters.default ? { isEnabled: false } : found;
  },
  isEditedCopy: ({ isEnabled, options }) => isFromLook(options) && !(isEnabled && makers.has(options!)),
  rebase(base, shown, found) {
    // `new ToonMaterialPlugin` and a preset start afresh, so all of the result is the user's.
    if (!shown.options || originOf(found.options!) !== originOf(shown.options)) return found;
    if (!base.options) return base;
    const options = withEdits(base.options, shown.options, found.options!);
    return { isEnabled: (found.isEnabled === shown.isEnabled ? base : found).isEnabled, options };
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
  isSame: Object.is,
  baseOf: (found) => (isFromLook(found) ? undefined : found),
  rebase: (base, _shown, found) => (isFromLook(found) ? base : found),
});

const ownMaterial = (material: Material | null): Material | null => (isStandIn(material) ? null : material);

export const materialLayers = /* @__PURE__ */ new Layers<AbstractMesh, Material | null>({
  read: (mesh) => mesh.material,
  write(mesh, material) {
    if (!mesh.isDisposed()) mesh.material = material;
  },
  isSame: Object.is,
  baseOf: ownMaterial,
  rebase: (_base, _shown, found) => ownMaterial(found),
});
