import { group, switchable } from "../options/group.js";
import type { InputOf, ValueOf } from "../options/parameter.js";
import { texture } from "../options/texture.js";
import { choice, color, flag, number, share } from "../options/values.js";

const DEFAULT_WIDTHS = { pixels: 2, screen: 0.002, world: 0.01, object: 0.01, scale: 0.05 };
type Mode = keyof typeof DEFAULT_WIDTHS;

const off = { default: false };

const widthMap = group({
  help: "Scales the width at each vertex by a texture or by the vertex colour.",
  fields: {
    texture: texture({ help: "Sampled at its own UV set and transform. Without one, the vertex colour is used." }),
    channel: choice({ choices: ["r", "g", "b", "a"], default: "r", help: "The channel that holds the width." }),
  },
});

const fade = group({
  help: "Thins the line away with distance from the camera.",
  fields: {
    start: number({ default: 20, min: 0, max: 1e9, help: "The distance up to which the line has its full width." }),
    end: number({ default: 50, min: 0, max: 1e9, help: "The distance from which there is no line." }),
  },
  settle(merged, _input, _current, path) {
    if (merged.end >= merged.start) return merged;
    throw new Error(`babylon-toon: Option "${path}.end" takes at least "start" (${merged.start}), not ${merged.end}.`);
  },
});

const albedo = group({
  help: "Takes the ink's colour from the surface under it.",
  fields: {
    amount: share(1, "How far the ink goes from `color` to the albedo."),
    brightness: share(0.4, "What the albedo is multiplied by, as seen on screen."),
  },
});

const silhouette = group({
  help: "Draws one line round a group of meshes, and none inside it. Needs a stencil buffer.",
  fields: {
    group: number({ default: 0, min: 0, max: 255, integer: true, help: "Meshes of one number share a silhouette." }),
  },
});

const xray = group({
  help: "Shows the part of the line that other things hide. Needs a stencil buffer.",
  fields: { color: color({ default: "#ff9a1f", help: "The colour of the hidden part." }) },
});

const creases = group({
  help: "Also inks sharp edges inside the silhouette.",
  fields: {
    angle: number({ default: 40, min: 1, max: 180, help: "Edges that bend by more degrees than this are inked." }),
    width: number({ default: 0.6, min: 0, max: 4, help: "Their width, as a share of the line's." }),
  },
});

const wobble = group({
  help: "Makes the line uneven, as if drawn by hand.",
  fields: {
    amount: share(0.5, "How far the width strays each way, as a share of it."),
    length: number({ default: 40, min: 2, max: 1000, help: "The length of one wave, in CSS pixels." }),
    rate: number({ default: 0, min: 0, max: 60, help: "How many times a second it is redrawn. 0 holds it still." }),
  },
});

/** Every option of a line. */
export const outlineParameters = group({
  help: "The ink line round each mesh.",
  fields: {
    mode: choice({
      choices: Object.keys(DEFAULT_WIDTHS) as Mode[],
      default: "pixels",
      help: "The unit of `width`: CSS pixels, the viewport's height, world or object units, or the mesh's own size.",
    }),
    width: number({
      default: DEFAULT_WIDTHS.pixels,
      min: 0,
      max: 1000,
      help: "The line's width. A change of `mode` without a width takes that mode's default.",
    }),
    color: color({ default: "#14101c", help: "The ink's colour." }),
    alpha: share(1, "The ink's opacity."),
    thinBelow: number({
      default: 48,
      min: 0,
      max: 4096,
      help: "In the two screen modes, the line thins with a model that is under this many CSS pixels across.",
    }),
    depthOffset: number({
      default: 0,
      min: -1000,
      max: 1000,
      help: "Moves the ink away from the camera, in world units, which hides shallow inner lines.",
    }),
    ownNormals: flag({
      default: false,
      help: "Pushes a plain hull along the mesh's own normals, for models whose normals were authored for that.",
    }),
    lit: share(0, "How far the ink is multiplied by the lit colour of the surface."),
    albedo: switchable(albedo, off),
    widthMap: switchable(widthMap, off),
    fade: switchable(fade, off),
    silhouette: switchable(silhouette, off),
    xray: switchable(xray, off),
    creases: switchable(creases, off),
    wobble: switchable(wobble, off),
  },
  settle: (merged, input, current) =>
    input.width === undefined && merged.mode !== current.mode
      ? { ...merged, width: DEFAULT_WIDTHS[merged.mode] }
      : merged,
});

/** The options of a line, as users write them. */
export type OutlineOptions = InputOf<typeof outlineParameters>;

/** The options of a line, checked and complete. */
export type OutlineValues = ValueOf<typeof outlineParameters>;
