import { type Group, group } from "../options/group.js";
import type { InputOf, ValueOf } from "../options/parameter.js";
import type { Feature } from "./feature.js";
import { ambientSky } from "./features/ambientSky.js";
import { bands } from "./features/bands.js";
import { combinedLights } from "./features/combinedLights.js";
import { exactSrgb } from "./features/exactSrgb.js";
import { hatching } from "./features/hatching.js";
import { inflate } from "./features/inflate.js";
import { lightDirection } from "./features/lightDirection.js";
import { lighting } from "./features/lighting.js";
import { lightLimits } from "./features/lightLimits.js";
import { matcap } from "./features/matcap.js";
import { ramp } from "./features/ramp.js";
import { rim } from "./features/rim.js";
import { shade } from "./features/shade.js";
import { specular } from "./features/specular.js";
import { thresholdMap } from "./features/thresholdMap.js";
import { uvAnimation } from "./features/uvAnimation.js";

// Within each stage, shader code runs in this order.
const features = [
  bands,
  ramp,
  combinedLights,
  lighting,
  uvAnimation,
  thresholdMap,
  lightDirection,
  lightLimits,
  shade,
  matcap,
  specular,
  ambientSky,
  rim,
  hatching,
  exactSrgb,
  inflate,
] as const;

type FieldsOf<List> = List extends readonly [{ parameters: infer First }, ...infer Rest]
  ? First & FieldsOf<Rest>
  : unknown;

/** Every shading feature. */
export const FEATURES: readonly Feature[] = features;

/** Every shading option. */
export const shadingParameters: Group<FieldsOf<typeof features>> = group({
  help: "How a surface is shaded.",
  fields: Object.assign({}, ...features.map(({ parameters }) => parameters)),
});

/** Shading options as users write them. */
export type ShadingOptions = InputOf<typeof shadingParameters>;

/** Shading options, checked and complete. */
export type ShadingValues = ValueOf<typeof shadingParameters>;
