import type { AbstractEngine } from "@babylonjs/core/Engines/abstractEngine.js";
import { DrawWrapper } from "@babylonjs/core/Materials/drawWrapper.js";
import type { Effect, IEffectCreationOptions } from "@babylonjs/core/Materials/effect.js";
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { GLSL, inLanguage, WGSL } from "../../engine/dialect.js";
import { BATCHED_VERTEX, FLAT_FRAGMENT } from "../shaders/batched.js";
import { derivedFragment, derivedVertex } from "../shaders/derived.js";
import { SAMPLERS, UNIFORMS } from "../shaders/ink.js";
import {
  CUT_OR_FOGGED,
  FINS,
  LOG_DEPTH,
  MIRRORED,
  ROUND_CAPS,
  SURFACE,
  SURFACE_ALPHA,
  THIN,
  WIDTH_MAP,
  WIDTH_TEXTURE,
  WOBBLE,
} from "./variant.js";

const DEFINES = Object.entries({
  LOGARITHMICDEPTH: LOG_DEPTH,
  TOON_WOBBLE: WOBBLE,
  TOON_THIN: THIN,
  TOON_FINS: FINS,
  TOON_ROUND: ROUND_CAPS,
  TOON_WHERE: CUT_OR_FOGGED,
  TOON_SURFACE: SURFACE,
  TOON_SURFACE_ALPHA: SURFACE_ALPHA,
  TOON_WIDTH_MAP: WIDTH_MAP,
  TOON_WIDTH_TEXTURE: WIDTH_TEXTURE,
});

const definesOf = (variant: number): string =>
  DEFINES.map(([name, bit]) => (variant & bit ? `#define ${name}\n` : "")).join("");

/** Defines that would send the ink to other targets than the colour. */
const OTHER_OUTPUTS =
  /^#define (PREPASS|PREPASS_[A-Z_]+|ORDER_INDEPENDENT_TRANSPARENCY\w*|PREMULTIPLYALPHA|LOGARITHMICDEPTH)$/gm;

const WGSL_VARYING = /@interpolate.*/g;
const SHADOW_VARYING = /vPositionFrom|vDepthMetric/;
const SHADOWS = /^#define SHADOW\w*\d\b.*/gm;
const WITH_VARYING = [ROUND_CAPS, CUT_OR_FOGGED, LOG_DEPTH, WOBBLE, SURFACE];

const WORLD_ROWS = ["world0", "world1", "world2", "world3"];

/** An effect of the material path, and the attributes that it reads from the heap. */
export interface DerivedEffect {
  readonly wrapper: DrawWrapper;
  readonly pulled: readonly string[];
}

/** The ink's shaders, each compiled when a draw first needs it. */
export class InkEffects {
  private readonly batched: DrawWrapper[] = [];
  private readonly derived = new Map<Effect, Map<number, DerivedEffect>>();

  constructor(private readonly engine: AbstractEngine) {}

  forBatch(variant: number): DrawWrapper {
    // Fins and caps come and go with distance and width, which must not stall a frame, so all are compiled together.
    if (!this.batched[variant & ~MIRRORED] && !(variant & WOBBLE)) {
      for (const fins of [0, FINS, FINS | ROUND_CAPS]) this.batchedFor((variant & ~(FINS | ROUND_CAPS)) | fins);
    }
    return this.batchedFor(variant);
  }

  private batchedFor(variant: number): DrawWrapper {
    const shaderLanguage = this.engine.isWebGPU ? WGSL : GLSL;
    return (this.batched[variant & ~MIRRORED] ??= this.compile(
      "ink",
      inLanguage(shaderLanguage, BATCHED_VERTEX),
      inLanguage(shaderLanguage, FLAT_FRAGMENT),
      {
        attributes: variant & THIN ? WORLD_ROWS : [],
        uniformsNames: [],
        samplers: [],
        defines: definesOf(variant),
        shaderLanguage,
      },
    ));
  }

  /** Null where the material leaves the ink too few varyings. In WebGPU, one too many voids the whole frame. */
  forMaterial(source: Effect, geometry: Geometry, variant: number): DerivedEffect | null {
    // What belongs to an instance stays a real attribute.
    const names = source.getAttributesNames();
    const isPulled = (name: string): boolean => geometry.getVertexBuffer(name)?.getIsInstanced() === false;
    const key = names.reduce((bits, name) => 2 * bits + Number(isPulled(name)), variant & ~MIRRORED);
    const variants = this.derived.get(source) ?? new Map<number, DerivedEffect>();
    this.derived.set(source, variants);
    let effect = variants.get(key);
    if (!effect) {
      const varyings = source.vertexSourceCode.match(WGSL_VARYING) ?? [];
      // The ink's colour and the built-in facing take one each.
      const room = this.engine.getCaps().maxVaryingVectors - 2 - WITH_VARYING.filter((bit) => variant & bit).length;
      if (varyings.filter((name) => !SHADOW_VARYING.test(name)).length > room) {
        Logger.Error("babylon-toon: A mesh gets no outline: its material uses nearly all the device's varyings.", 1);
        return null;
      }
      const defines = varyings.length > room ? source.defines.replace(SHADOWS, "") : source.defines;
      const pulled = names.filter(isPulled);
      const wrapper = this.compile(
        `ink-${source.uniqueId}-${key}`,
        derivedVertex(source, pulled),
        derivedFragment(source, !!(variant & SURFACE)),
        {
          attributes: names.filter((name) => !isPulled(name)),
          uniformsNames: [...source.getUniformNames(), "toonAttributes", "toonWidthMatrix"],
          uniformBuffersNames: source.getUniformBuffersNames(),
          samplers: [...source.getSamplers(), "toonWidthMap"],
          defines: `${defines.replace(OTHER_OUTPUTS, "")}\n#define TOON_DERIVED\n${definesOf(variant)}`,
          indexParameters: source.getIndexParameters(),
          shaderLanguage: source.shaderLanguage,
        },
      );
      variants.set(key, (effect = { wrapper, pulled }));
    }
    return effect;
  }

  /** Frees what was derived from effects that are gone. */
  collect(everything = false): void {
    if (this.derived.size === 0) return;
    for (const [source, variants] of this.derived) {
      if (!everything && !source.isDisposed) continue;
      for (const { wrapper } of variants.values()) wrapper.dispose(true);
      this.derived.delete(source);
    }
  }

  dispose(): void {
    this.collect(true);
    for (const wrapper of this.batched.splice(0)) wrapper?.dispose(true);
  }

  private compile(
    token: string,
    vertexSource: string,
    fragmentSource: string,
    options: Omit<IEffectCreationOptions, "fallbacks" | "onCompiled" | "onError">,
  ): DrawWrapper {
    const wrapper = new DrawWrapper(this.engine);
    wrapper.effect = this.engine.createEffect(
      { vertexSource, fragmentSource, vertexToken: `toon-${token}`, fragmentToken: `toon-${token}` },
      {
        ...options,
        uniformsNames: [...options.uniformsNames, ...UNIFORMS],
        samplers: [...options.samplers, ...SAMPLERS],
        fallbacks: null,
        onCompiled: null,
        onError: null,
        // A target that is drawn once, such as a screenshot, has no later frame to get its ink in.
        disableParallelShaderCompilation: true,
      },
      this.engine,
    );
    return wrapper;
  }
}
