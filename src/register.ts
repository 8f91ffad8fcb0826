import { registerNodeBlocks } from "./nodes/register.js";
import { OutlineRenderer } from "./outline/outlineRenderer.js";
import { registerOutlines } from "./outline/register.js";
import { registerShadingClasses } from "./shading/toonMaterialPlugin.js";

/** Makes the library's classes known to Babylon, for a page that loads a saved scene. Safe to call again. */
export function registerToon(): void {
  registerShadingClasses();
  registerOutlines(OutlineRenderer);
  registerNodeBlocks();
}
