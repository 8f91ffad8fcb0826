import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { RIGGED, ROUNDED_FROM, SKIN_TEXEL } from "../shaders/layout.js";
import type { HullStore } from "../store/hullStore.js";
import type { Style } from "../style.js";
import { levelFor } from "./detail.js";
import type { DrawnMesh } from "./drawnMesh.js";
import type { ModelSize } from "./modelSize.js";
import type { Stroke } from "./stroke.js";
import { ROUND_CAPS, SURFACE, WOBBLE } from "./variant.js";
import type { View } from "./view.js";

/** Decides how one instance's line is drawn: its path, its width, its level of detail and which quads it takes. */
export class Stroker {
  constructor(
    private readonly stroke: Stroke,
    private readonly drawn: DrawnMesh,
    private readonly store: HullStore,
    private readonly view: View,
    private readonly modelSize: ModelSize,
  ) {}

  /**
   * Fills in the stroke, and returns false if there is nothing to draw.
   * @param at Where the instance's world matrix starts in `matrices`.
   */
  decide(style: Style, owner: AbstractMesh, matrices: ArrayLike<number>, at: number, origin: Vector3 | null): boolean {
    const { drawn, view, stroke } = this;
    const { placement } = stroke;
    const { values } = style;
    stroke.variant = drawn.variant | (style.readsSurface ? SURFACE : 0) | (values.wobble ? WOBBLE | ROUND_CAPS : 0);
    stroke.isDerived = drawn.traits.movesVertices || !!(stroke.variant & SURFACE) || !!values.widthMap;
    stroke.style = style;
    stroke.alpha = values.alpha * drawn.alpha;
    if (values.width === 0 || stroke.alpha === 0 || !drawn.chooseHull(values.ownNormals, stroke.isDerived))
      return false;
    placement.set(view, matrices, at, origin, drawn.box);
    if (values.fade && placement.nearest > values.fade.end && !view.isRecorded) return false;

    // A sheet that is drawn ahead of its depth is a decal. It is part of its host's surface, and has no border.
    if (drawn.material.zOffset < 0 && drawn.stored.hull.hasBorder) return false;

    stroke.color = style.color;
    stroke.bones = drawn.bones;
    stroke.morphs = drawn.morphs;
    stroke.morphCount = drawn.morphCount;
    stroke.flags =
      style.flags |
      drawn.flags |
      (drawn.stored.skinTexels * SKIN_TEXEL) |
      (drawn.bones || drawn.morphCount ? RIGGED : 0);
    this.setWidth(style, owner);

    // From inside, or through a cut or a hole, back faces would fill the picture with ink.
    const isOpen =
      view.isClipped ||
      !!(drawn.variant & SURFACE) ||
      (drawn.isBlended && view.isPeeled) ||
      !!drawn.clipper ||
      drawn.hasWindow ||
      (!view.isRecorded &&
        (drawn.thin && view.isPerspective
          ? drawn.thin.mayHoldEye(placement, drawn.stored.box, view)
          : placement.mayHoldEye(view)));
    stroke.cover = values.ownNormals ? "body" : !style.needsFaces && (isOpen || values.wobble) ? "fins" : "hull";
    stroke.isRounded = !style.needsFaces && (view.isRecorded || stroke.pixels >= ROUNDED_FROM);
    return true;
  }

  /** Also chooses the level of detail. */
  private setWidth({ values, isOnScreen }: Style, owner: AbstractMesh): void {
    const { drawn, view, stroke, modelSize } = this;
    const { placement } = stroke;
    const { thin, stored } = drawn;
    const { mode, thinBelow } = values;
    const pixelsPerUnit = view.scaleAt(placement.nearest);
    const scale = thin ? placement.scale * thin.largestScale : placement.scale;
    const radius = thin ? stored.hull.radius * scale : placement.radius;
    stroke.width = mode === "screen" ? values.width * view.height : values.width;
    let pixels = stroke.width;
    stroke.thinning = 0;
    if (!isOnScreen) {
      pixels *= pixelsPerUnit * (mode === "world" ? 1 : mode === "object" ? scale : radius);
    } else if (thin && thinBelow > 0) {
      stroke.thinning = (2 * stored.hull.radius * view.pixelsPerUnit) / thinBelow;
      pixels *= Math.min(1, (2 * radius * pixelsPerUnit) / thinBelow);
    } else {
      let size = 2 * radius * view.scaleAt(placement.centre[2]);
      if (size < thinBelow && modelSize.hasCompany(owner))
        size = Math.max(size, modelSize.measure(owner, thinBelow).size);
      if (size < thinBelow) pixels = stroke.width *= size / thinBelow;
    }
    stroke.pixels = pixels * view.devicePixelsPerPixel;

    stroke.level = 0;
    if (stroke.isDerived || view.isRecorded) return;
    if (!stored.hasAskedForLevels) this.store.requestLevels(stored);
    stroke.level = levelFor(stored, radius * pixelsPerUnit * view.devicePixelsPerPixel, stroke.pixels);
  }
}
