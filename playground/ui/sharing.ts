import type { Design } from "../design/design.js";
import { toCode, toFile, toHash } from "../design/formats.js";
import type { Viewer } from "../view/viewer.js";
import { create, element } from "./dom.js";
import { attempt, say } from "./status.js";

// Only a texture makes a link longer, and few programs pass such links on whole.
const LONGEST_HASH = 32_000;

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  create("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
  say(`Saved ${name}`);
}

async function copy(what: string, text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  say(`Copied the ${what}`);
}

function linkTo(design: Design): string | undefined {
  const hash = toHash(design);
  return hash.length <= LONGEST_HASH ? location.href.replace(/#.*/, "") + hash : undefined;
}

/** Wires the ways to take a design away. Returns the function to call with each new design. */
export function createSharing(viewer: Viewer, current: () => Design): (design: Design) => void {
  const actions: Record<string, () => unknown> = {
    "copy-code": () => copy("code", toCode(current())),
    "copy-link"() {
      const link = linkTo(current());
      if (!link) throw new Error("The textures are too large for a link. Save a look file.");
      return copy("link", link);
    },
    "save-look": () => download("look.json", new Blob([toFile(current())], { type: "application/json" })),
    "save-png": async () => download("toon.png", await viewer.photograph()),
  };
  for (const [id, action] of Object.entries(actions)) element(id).onclick = () => attempt("That did not work.", action);

  let pending: number | undefined;
  return (design) => {
    element("code").textContent = toCode(design).replace(/(base64,.{12})[^"]+/g, "$1…");
    // The address holds the look, so a reload keeps it. Browsers limit how often it may change.
    clearTimeout(pending);
    pending = window.setTimeout(() => history.replaceState(null, "", linkTo(design) ?? "#"), 300);
  };
}
