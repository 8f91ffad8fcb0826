// The page that `npm run pictures` opens. Every picture in the manual and the studio is drawn here.
import { applyToon, type PresetName, PRESETS, type ToonOptions } from "babylon-toon";
import { withCellLook } from "./scene/cellLook.js";
import { islandSubject } from "./scene/island.js";
import type { Subject } from "./scene/stage.js";
import { Pane } from "./view/pane.js";

interface Tile {
  look: ToonOptions | "original" | "cell";
  label?: string;
}

interface Sheet {
  tiles: Tile[];
  size: [width: number, height: number];
  /** The height that the camera looks at, and its distance. */
  framing: [height: number, distance: number];
}

const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
const line = (label: string, outline: object): Tile => ({ label, look: { outline: { width: 3, ...outline } } });

const SHEETS: Record<string, Sheet> = {
  "docs/before-after.jpg": { tiles: [{ look: "original" }, { look: {} }], size: [720, 560], framing: [0.65, 11.4] },
  "docs/presets.jpg": {
    tiles: (["anime", "comic", "manga", "sketch"] as const).map((preset) => ({ label: preset, look: { preset } })),
    size: [400, 400],
    framing: [1.2, 6.4],
  },
  "docs/line-art.jpg": {
    tiles: [
      line("creases", { creases: true }),
      line("albedo", { albedo: true }),
      line("silhouette", { silhouette: true }),
      line("wobble", { width: 2.5, wobble: { amount: 0.5, length: 60 } }),
    ],
    size: [400, 340],
    framing: [0.9, 9.5],
  },
  "docs/migrating.jpg": {
    tiles: [
      { label: "CellMaterial + renderOutline", look: "cell" },
      { label: "applyToon", look: {} },
    ],
    size: [640, 480],
    framing: [0.9, 9],
  },
  ...Object.fromEntries(
    PRESET_NAMES.map((preset): [string, Sheet] => [
      `playground/thumbnails/${preset}.jpg`,
      { tiles: [{ look: { preset } }], size: [192, 160], framing: [1.75, 3.3] },
    ]),
  ),
};

async function drawTile({ look }: Tile, { size, framing }: Sheet, paste: (canvas: HTMLCanvasElement) => void) {
  const framed: Subject = async (stage) => {
    stage.scene.getEngine().setSize(...size);
    await islandSubject(stage);
    stage.camera.target.set(0, framing[0], -0.4);
    stage.camera.radius = framing[1];
  };
  const pane = await Pane.create(document.body, "webgl2", look === "cell" ? withCellLook(framed) : framed);
  const { stage } = pane;
  if (typeof look === "object") applyToon(stage.scene, look);
  // The first frame starts the shaders of other passes.
  for (let frame = 0; frame < 2; frame++) {
    await stage.scene.whenReadyAsync(true);
    pane.draw({ clip: 0, seconds: 0 });
  }
  paste(pane.canvas);
  pane.dispose();
}

async function drawSheet(path: string): Promise<string> {
  const sheet = SHEETS[path];
  const [width, height] = sheet.size;
  const canvas = Object.assign(document.createElement("canvas"), { width: width * sheet.tiles.length, height });
  const context = canvas.getContext("2d")!;
  context.font = "bold 18px sans-serif";
  for (const [i, tile] of sheet.tiles.entries()) {
    await drawTile(tile, sheet, (picture) => context.drawImage(picture, i * width, 0));
    if (!tile.label) continue;
    context.fillStyle = "#241a2b";
    context.fillRect(i * width, 0, 3 * Math.sign(i), height);
    context.fillRect(i * width, height - 34, context.measureText(tile.label).width + 28, 34);
    context.fillStyle = "#fbf3e4";
    context.fillText(tile.label, i * width + 14, height - 11);
  }
  return canvas.toDataURL("image/jpeg", 0.8).split(",")[1];
}

Object.assign(globalThis, { paths: Object.keys(SHEETS), drawSheet });
