import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { RIGGED, SKIN_TEXEL } from "../shaders/layout.js";
import type { StoredHull } from "../store/storedHull.js";
import type { Style } from "../style.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { InstanceSummary } from "./instanceSummary.js";
import { CUT_OR_FOGGED, LOG_DEPTH, ROUND_CAPS, SURFACE, WOBBLE } from "./variant.js";
import type { View } from "./view.js";

/** How one line of a drawn mesh is to be inked, wherever the mesh stands. The `Pen` works out the rest. */
export class Stroke {
  style!: Style;
  stored!: StoredHull;
  patch = 0;
  /** The centre and half-sizes of the mesh's box. */
  box!: Float64Array;
  /** Set for thin instances and for a `Crowd`, which one record serves. */
  thin: InstanceSummary | null = null;
  /** The mesh, if its skeleton moves the hull. */
  skinned: Mesh | null = null;
  variant = 0;
  flags = 0;
  alpha = 1;
  /** Whether it takes the material path. */
  isDerived = false;
  /** Whether back faces would be seen through a cut or a hole, and fill it with ink. */
  isCutOpen = false;
  /** Whether it is flat, opaque ink that the `Roster` can keep. */
  isPlain = false;
  // Addresses in the table.
  bones = 0;
  morphs = 0;
  morphCount = 0;

  /** Fills the stroke in, and returns false if there is nothing to draw. */
  decide(style: Style, drawn: DrawnMesh, view: View): boolean {
    const { values } = style;
    this.style = style;
    this.variant = drawn.variant | (style.readsSurface ? SURFACE : 0) | (values.wobble ? WOBBLE | ROUND_CAPS : 0);
    this.isDerived = drawn.traits.movesVertices || !!(this.variant & SURFACE) || !!values.widthMap;
    this.alpha = values.alpha * drawn.alpha;
    if (values.width === 0 || this.alpha === 0 || !drawn.chooseHull(values.ownNormals, this.isDerived)) return false;

    const { stored, material } = drawn;
    this.stored = stored;
    this.patch = drawn.patch;
    this.box = drawn.box;
    this.thin = drawn.thin;
    this.skinned = drawn.bones ? drawn.mesh : null;
    this.bones = drawn.bones;
    this.morphs = drawn.morphs;
    this.morphCount = drawn.morphCount;
    this.flags =
      style.flags | drawn.flags | (stored.skinTexels * SKIN_TEXEL) | (drawn.bones || drawn.morphCount ? RIGGED : 0);
    this.isCutOpen =
      view.isClipped ||
      !!(drawn.variant & SURFACE) ||
      (drawn.isBlended && view.isPeeled) ||
      !!drawn.clipper ||
      drawn.hasWindow;
    this.isPlain =
      style.isPlain &&
      !(this.variant & ~(LOG_DEPTH | CUT_OR_FOGGED)) &&
      !(
        this.isCutOpen ||
        this.isDerived ||
        drawn.isBlended ||
        drawn.traits.isMorphed ||
        stored.isEdited ||
        view.isRecorded
      );
    // A sheet that is drawn ahead of its depth is a decal. It is part of its host's surface, and has no border.
    return !(material.zOffset < 0 && stored.hull.hasBorder);
  }

  /** Whether two plain strokes give the same line. */
  isLike({ style, stored, patch, variant, flags, skinned }: Stroke): boolean {
    return (
      style === this.style &&
      stored === this.stored &&
      patch === this.patch &&
      variant === this.variant &&
      flags === this.flags &&
      skinned === this.skinned
    );
  }

  /** A copy that outlasts this draw. Lines that are inked alike share one, which then stays in the cache. */
  lastingCopy(earlier: Stroke | undefined): Stroke {
    return earlier?.isLike(this) ? earlier : Object.assign(new Stroke(), this);
  }

  /** Lets go of the last hull, which may be disposed before another is drawn. */
  clear(): void {
    this.stored = this.thin = this.skinned = null!;
  }
}
