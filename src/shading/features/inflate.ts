import { number } from "../../options/values.js";
import { feature } from "../feature.js";

/** Normal extrusion. Shadows and culling follow it through ../inflation.ts. */
export const inflate = feature({
  parameters: {
    inflate: number({ default: 0, min: -1e6, max: 1e6, help: "Moves the surface along its normal, in object units." }),
  },
  defines: (values) => ({ TOON_INFLATE: values.inflate !== 0 }),
  vertex: `
#if defined(TOON_INFLATE) && defined(NORMAL)
positionUpdated += normalUpdated * (uniforms.toonInflate / max(length(normalUpdated), 0.00001));
#endif`,
});
