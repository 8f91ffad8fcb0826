import { saveSheet } from "../support/picture.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { modelOf, mtoon0, mtoon1 } from "./files.js";
import { imageOf, PAINTS } from "./rig.js";
import { FACTORS, MAPS } from "./sweeps.js";
import { drawBoth, meanDifference } from "./threeVrm.js";

const PIXELS = 64;
const BUMPS = (u, v) => [0.5 + 0.3 * Math.sin(2 * Math.PI * u), 0.5 + 0.3 * Math.sin(4 * Math.PI * v), 0.85];

/** Holds each part of the picture, about one ball in size, to the limit. */
async function expectAlike(stage, name: string, materials, columns: number) {
  const [width, height] = [columns * PIXELS, Math.ceil(materials.length / columns) * PIXELS];
  const bytes = modelOf(materials, { columns, images: [...PAINTS, BUMPS].map((paint) => imageOf(paint)) });
  const { ours, theirs } = await drawBoth(stage, bytes, { width, height, time: 0.7 });
  await saveSheet(`mtoon-three-${name}-${stage.backend}`, [ours, theirs], 1);
  const means = materials.map((_, i) =>
    meanDifference(ours, theirs, (x, y) => Math.floor(x / PIXELS) + columns * Math.floor(y / PIXELS) === i),
  );
  expect(Math.max(...means), means.map(Math.round).join(" ")).to.be.below(3);
}

const LINE = { outlineWidthMode: "worldCoordinates", outlineWidthFactor: 0.15, outlineColorFactor: [0.9, 0.5, 0.1] };

pixelTest("MToon 1.0 looks as it does in three-vrm", async (stage) => {
  // three-vrm has no guard for a power of 0 or a toony of 1.
  const guarded = ({ extensions: { VRMC_materials_mtoon: block } }) =>
    block.parametricRimFresnelPowerFactor !== 0 && block.shadingToonyFactor !== 1;
  const others = [
    mtoon1({ shadingToonyFactor: 0.3 }, { normalTexture: { index: 2, scale: 0.8 } }),
    mtoon1({ shadingToonyFactor: 0.3, uvAnimationScrollXSpeedFactor: 0.4 }, { normalTexture: { index: 2 } }),
    mtoon1({ ...LINE, outlineLightingMixFactor: 0 }),
    mtoon1({ ...LINE, outlineLightingMixFactor: 0.7 }),
    mtoon1({ ...LINE, outlineWidthMultiplyTexture: { index: 0 } }),
    mtoon1({ ...LINE, outlineWidthMode: "screenCoordinates", outlineWidthFactor: 0.01 }),
  ];
  await expectAlike(stage, "1", [...FACTORS.filter(guarded), ...MAPS, ...others], 8);
});

pixelTest("VRM 0.x looks as it does in three-vrm", async (stage) => {
  const colors = { _Color: [0.9, 0.7, 0.4, 1], _ShadeColor: [0.5, 0.2, 0.6, 1], _OutlineColor: [0.8, 0.4, 0.1, 1] };
  const tiled = { ...colors, _MainTex: [0.1, 0.3, 0.8, 0.6] };
  const materials = [
    mtoon0(),
    mtoon0({ _ShadeShift: -0.4, _ShadeToony: 0.2 }, colors),
    mtoon0(
      { _RimLift: 0.2, _RimFresnelPower: 2 },
      { ...colors, _RimColor: [0.2, 0.6, 0.7, 1], _EmissionColor: [0.1, 0, 0, 1] },
    ),
    mtoon0({}, tiled, { _MainTex: 0, _ShadeTexture: 1, _SphereAdd: 1, _RimTexture: 0 }),
    mtoon0({ _UvAnimScrollX: 0.2, _UvAnimScrollY: 0.3, _UvAnimRotation: 0.1 }, tiled, { _MainTex: 0 }),
    mtoon0({ _OutlineWidthMode: 1, _OutlineWidth: 12, _OutlineColorMode: 1, _OutlineLightingMix: 0.7 }, colors),
    mtoon0({ _OutlineWidthMode: 2, _OutlineWidth: 5 }, colors),
    mtoon0({ _BlendMode: 2 }, { _Color: [1, 0.5, 0, 0.5] }, {}, { keywordMap: { _ALPHABLEND_ON: true } }),
  ];
  await expectAlike(stage, "0", materials, 4);
});
