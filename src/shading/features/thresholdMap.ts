import { group, switchable } from "../../options/group.js";
import { texture } from "../../options/texture.js";
import { number, share } from "../../options/values.js";
import { feature } from "../feature.js";

const parameter = group({
  help: "Moves the band edges per texel: h gains scale × (red − neutral).",
  fields: {
    texture: texture({ help: "Its red channel is read as it is stored. Brighter texels stay lit for longer." }),
    scale: number({ default: 1, min: -10, max: 10, help: "How far the map moves h." }),
    neutral: share(0.5, "The value that moves nothing."),
  },
});

/** Painted shadows that still follow the light. */
export const thresholdMap = feature({
  parameters: { thresholdMap: switchable(parameter, { default: false }) },
  surface: `
#ifdef TOON_THRESHOLD_MAP_TEXTURE
toon.shift = uniforms.toonThresholdMapScale * (toonThresholdMapTextureTexel().r - uniforms.toonThresholdMapNeutral);
#endif`,
});
