import { bandsKind } from "./toonBandsBlock.js";
import { registerBlock } from "./toonBlock.js";
import { lightKind } from "./toonLightBlock.js";
import { rimKind } from "./toonRimBlock.js";

/** Makes the blocks known to Babylon, which needs that to load a graph. Safe to call again. */
export function registerNodeBlocks(): void {
  registerBlock(lightKind());
  registerBlock(bandsKind());
  registerBlock(rimKind());
}
