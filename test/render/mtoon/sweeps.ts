import { mtoon1 } from "./files.js";

const sweep = (name: string, values: unknown[], rest = {}) => values.map((value) => ({ ...rest, [name]: value }));
const moved = (index: number, transform: object) => ({ index, extensions: { KHR_texture_transform: transform } });

// A rim on all of them lets them share a shader.
const RIM = { parametricRimColorFactor: [0.1, 0.3, 0.4] };

/** Every factor, across its range. */
export const FACTORS = [
  ...sweep("shadeColorFactor", [undefined, [1, 1, 1], [0.02, 0.5, 0.9]]),
  ...sweep("shadingShiftFactor", [-1.3, -1, -0.5, 0.5, 1, 1.3], { shadingToonyFactor: 0.3 }),
  ...sweep("shadingToonyFactor", [0, 0.5, 0.95, 1]),
  ...sweep("giEqualizationFactor", [0, 0.5, 1]),
  ...sweep("parametricRimFresnelPowerFactor", [0, 0.5, 1, 20], { parametricRimLiftFactor: 0.05 }),
  ...sweep("parametricRimLiftFactor", [-2, -0.3, 0.3, 4], { parametricRimFresnelPowerFactor: 1 }),
  ...sweep("rimLightingMixFactor", [0, 0.5, 1], { parametricRimLiftFactor: 0.7 }),
]
  .map((block) => mtoon1({ ...RIM, ...block }))
  .concat(mtoon1(RIM, { emissiveFactor: [0.3, 0.05, 0.2] }));

/** A material with every map but the normals and the line's, each under a transform of its own. */
export const mapped = (block = {}, core = {}) =>
  mtoon1(
    {
      ...RIM,
      shadingToonyFactor: 0.4,
      parametricRimFresnelPowerFactor: 1,
      shadeColorFactor: [0.6, 0.5, 0.7],
      shadeMultiplyTexture: moved(1, { rotation: 0.5 }),
      shadingShiftTexture: { ...moved(0, { offset: [0.3, 0] }), scale: -0.6 },
      matcapTexture: { index: 1 },
      matcapFactor: [0.4, 0.3, 0.2],
      rimMultiplyTexture: moved(0, { scale: [0.5, 0.7] }),
      uvAnimationMaskTexture: moved(1, { scale: [0.5, 0.5] }),
      uvAnimationScrollXSpeedFactor: 1e-6,
      ...block,
    },
    {
      map: moved(0, { offset: [0.1, 0.2], scale: [0.8, 0.6], rotation: -0.4 }),
      emissiveFactor: [0.1, 0.1, 0.2],
      emissiveTexture: { index: 1 },
      ...core,
    },
  );

/** Every map, at rest and in motion. */
export const MAPS = [
  {},
  { shadingShiftTexture: { index: 1 }, shadingShiftFactor: -1.1 },
  { matcapFactor: [1, 0, 0.5], rimLightingMixFactor: 0 },
  { matcapTexture: moved(0, { offset: [0.2, 0.1], scale: [0.5, 1] }) },
  { uvAnimationScrollXSpeedFactor: 0.3 },
  { uvAnimationScrollYSpeedFactor: -0.2 },
  { uvAnimationRotationSpeedFactor: 0.8 },
  { uvAnimationScrollXSpeedFactor: -0.1, uvAnimationScrollYSpeedFactor: 0.2, uvAnimationRotationSpeedFactor: -0.5 },
].map((block) => mapped(block));
