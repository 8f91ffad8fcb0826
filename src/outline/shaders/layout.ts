/**
 * What the CPU and the shaders agree on.
 *
 * The heap texture holds hulls, and the table texture holds what places them in a pass:
 * - an entry for each GPU instance: its record, its first quad, its number of quads, and its vertices;
 * - a record for each line, of which later texels exist only where its flags say so:
 *   - 0 to 2: the rows of the matrix from the mesh to the view, where z points forward;
 *   - 3: colour as 24 bits, alpha, width, flags;
 *   - 4: address of the bones, address and number of the active morph targets, depth offset;
 *   - 5: start and end of the fade, crease width;
 *   - 6: amount, length and seed of the wobble, share of lit colour;
 *   - 7: amount and brightness of the albedo, channel of the width map;
 * - four columns for each bone, and for each active morph target its address in the heap and its influence.
 */

/** Not a multiple of 16: for rows of such a length, Babylon's WebGPU upload makes a buffer and a submission each time. */
export const ROW_TEXELS = 2040;

/** The unit of a record's width, in the lowest two bits of its flags. */
export const PIXELS = 0;
export const WORLD = 1;
export const OBJECT = 2;
export const SCALE = 3;

/** On a line thinner than this, in device pixels, a rounded corner cannot be told from a cut one. */
export const ROUNDED_FROM = 1;

/** Up to this width in device pixels, a fin ends in a slant, which cannot be told from a quarter circle. */
export const ROUND_CAPS_FROM = 4;

/** Times the number of bone texels that each point has. */
export const SKIN_TEXEL = 4;
export const TWO_SIDED = 16;
export const FOGGED = 32;
/** The hull stays at its own depth. Otherwise it is set back by one width, so that it cannot poke through folds. */
export const UNSHIFTED = 64;
/** The record has texel 4. */
export const RIGGED = 128;
/** The record has texels 4 to 7. */
export const STYLED = 256;
