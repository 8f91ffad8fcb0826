import type { Effect } from "@babylonjs/core/Materials/effect.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import type { IClipPlanesHolder } from "@babylonjs/core/Misc/interfaces/iClipPlanesHolder.js";
import type { Scene } from "@babylonjs/core/scene.js";

const CLIP_PLANES = ["clipPlane", "clipPlane2", "clipPlane3", "clipPlane4", "clipPlane5", "clipPlane6"] as const;

export const hasClipPlane = (holder: IClipPlanesHolder): boolean =>
  !!(
    holder.clipPlane ??
    holder.clipPlane2 ??
    holder.clipPlane3 ??
    holder.clipPlane4 ??
    holder.clipPlane5 ??
    holder.clipPlane6
  );

const ALWAYS = 0x207;

/** Whether a material shows only where the stencil buffer lets it, as behind a portal. */
export const isStencilled = ({ stencil }: Material): boolean => stencil.enabled && stencil.func !== ALWAYS;

/**
 * The camera of one pass. Ink is placed in its view space, with z forward in either handedness. Matrices are brought
 * there in doubles, which is all that large worlds need.
 */
export class View {
  /** The three rows of the view matrix. */
  readonly rows = new Float64Array(12);
  /** Counts up with every pass, for what is cached within one. */
  stamp = 0;
  /** The viewport's height in CSS pixels. A render target counts as the canvas does, so that its picture matches. */
  height = 1;
  /** CSS pixels for one unit of the view, at a clip w of 1. */
  pixelsPerUnit = 1;
  devicePixelsPerPixel = 1;
  isPerspective = true;
  isFlipped = false;
  /** Whether lines would be fitted differently than in the last pass that this view was used for. */
  hasMoved = true;
  /** The camera's near plane, and the least depth that has a place on screen. */
  nearPlane = 0;
  near = 0;
  isClipped = false;
  isFogged = false;
  /** A WebGPU snapshot replays the draws of one frame, so those must not depend on distance. */
  isRecorded = false;
  /** Whether transparent meshes are drawn by depth peeling. */
  isPeeled = false;
  /** What this pass adds to a routine's state. Negative where no routine may be used. */
  state = 0;
  private sight: number[] = [];
  private pixelsPerUnitAcross = 1;
  private readonly projection = new Float32Array(16);
  private readonly planes = Array<number>(4 * CLIP_PLANES.length).fill(0);
  private static passes = 0;

  constructor(readonly scene: Scene) {}

  update(): void {
    const { scene, rows, projection } = this;
    const engine = scene.getEngine();
    const view = scene.getViewMatrix().asArray();
    projection.set(scene.getProjectionMatrix().asArray());
    const forward = scene.useRightHandedSystem ? -1 : 1;
    for (let i = 0; i < 4; i++) {
      rows[i] = view[4 * i];
      rows[4 + i] = view[4 * i + 1];
      rows[8 + i] = view[4 * i + 2] * forward;
      projection[8 + i] *= forward;
    }

    const viewport = engine.currentViewport ?? { width: 1, height: 1 };
    const deviceHeight = engine.getRenderHeight() * viewport.height;
    const aspect = (engine.getRenderWidth() * viewport.width) / deviceHeight;
    this.stamp = ++View.passes;
    this.height =
      engine.getRenderHeight(true) * engine.getHardwareScalingLevel() * (scene.activeCamera?.viewport.height ?? 1);
    this.devicePixelsPerPixel = deviceHeight / this.height;
    this.isPerspective = projection[11] !== 0;
    this.isFlipped = projection[0] * projection[5] < 0;
    this.pixelsPerUnit = (Math.abs(projection[5]) * this.height) / 2;
    // A perspective picture is meant to be shown with square pixels, whatever the shape of its target.
    this.pixelsPerUnitAcross = this.isPerspective
      ? this.pixelsPerUnit
      : (Math.abs(projection[0]) * this.height * aspect) / 2;
    this.nearPlane = Math.max(scene.activeCamera?.minZ ?? 0, 1e-6);
    this.near = this.isPerspective ? this.nearPlane : -1e30;
    this.isClipped = hasClipPlane(scene);
    this.isFogged = scene.fogEnabled && scene.fogMode !== 0;
    this.isPeeled = !!scene.useOrderIndependentTransparency;
    this.isRecorded = engine.snapshotRendering;
    this.state = this.isClipped || this.isRecorded ? -1 : Number(this.isFogged);
    const sight = [...rows, this.pixelsPerUnit, this.height, deviceHeight, this.nearPlane, this.near];
    this.hasMoved = sight.some((value, i) => value !== this.sight[i]);
    this.sight = sight;
  }

  /** How far to the side of the eye the near plane can be seen to cut a mesh. */
  get nearReach(): number {
    return this.isPerspective ? (this.nearPlane * this.height * 2) / this.pixelsPerUnit : Infinity;
  }

  /** CSS pixels for one unit at a depth. */
  scaleAt(depth: number): number {
    return this.isPerspective ? this.pixelsPerUnit / Math.max(depth, this.near) : this.pixelsPerUnit;
  }

  /** @param clipper A material whose own clip planes take the place of the scene's. */
  bind(effect: Effect, clipper: IClipPlanesHolder | null): void {
    const { scene, planes, rows } = this;
    const { fogColor } = scene;
    effect.setMatrices("toonProjection", this.projection);
    effect.setFloat4(
      "toonLens",
      this.pixelsPerUnitAcross,
      this.pixelsPerUnit,
      this.near,
      1 / this.devicePixelsPerPixel,
    );
    effect.setFloat("toonLogDepth", 2 / Math.log2((scene.activeCamera?.maxZ ?? 1) + 1));
    effect.setFloat4("toonFog", scene.fogMode, scene.fogStart, scene.fogEnd, scene.fogDensity);
    const gamma = scene.imageProcessingConfiguration.applyByPostProcess ? 2.2 : 1;
    effect.setFloat4("toonOutput", fogColor.r, fogColor.g, fogColor.b, gamma);

    let at = 0;
    for (const name of CLIP_PLANES) {
      const plane = clipper?.[name] ?? scene[name];
      if (!plane) continue;
      const { x, y, z } = plane.normal;
      planes[at + 3] = plane.d;
      for (let row = 0; row < 12; row += 4) {
        const squaredScale = rows[row] ** 2 + rows[row + 1] ** 2 + rows[row + 2] ** 2;
        const component = (rows[row] * x + rows[row + 1] * y + rows[row + 2] * z) / squaredScale;
        planes[at + row / 4] = component;
        planes[at + 3] -= component * rows[row + 3];
      }
      at += 4;
    }
    effect.setFloat("toonClipCount", at / 4);
    if (at > 0) effect.setArray4("toonClipPlanes", planes);
  }
}
