import { createIsland, ISLAND_VIEW } from "./scene/island.js";
import { loadModel, modelAmong } from "./scene/model.js";
import { onFiles } from "./ui/fileIntake.js";
import { codeFor, createPresetPicker } from "./ui/presetPicker.js";
import { Viewer } from "./viewer.js";

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const canvas = element<HTMLCanvasElement>("view");
const fileInput = element<HTMLInputElement>("files");
const viewer = new Viewer(canvas);

function say(text: string, isError = false): void {
  element("status").textContent = text;
  element("status").classList.toggle("error", isError);
}

let lastChange = 0;
async function markBusyUntilDrawn(): Promise<void> {
  const change = ++lastChange;
  canvas.ariaBusy = "true";
  await viewer.whenDrawn();
  if (change === lastChange) canvas.ariaBusy = "false";
}

async function showIsland(): Promise<void> {
  say("");
  await viewer.show((stage) => stage.present(createIsland(stage.scene).getChildMeshes(), ISLAND_VIEW));
  await markBusyUntilDrawn();
}

async function showModel(files: File[]): Promise<void> {
  let name = files[0].name;
  try {
    name = modelAmong(files).name;
    say(`Opening ${name}…`);
    if (!(await viewer.show(async (stage) => stage.present(await loadModel(files, stage.scene))))) return;
    say(`Showing ${name}`);
    await markBusyUntilDrawn();
  } catch (error) {
    say(`Could not open ${name}. ${(error as Error).message ?? error}`, true);
  }
}

createPresetPicker(element("presets"), (options) => {
  viewer.setLook(options);
  element("code").textContent = codeFor(options);
  void markBusyUntilDrawn();
});
onFiles(fileInput, showModel);
element("open").addEventListener("click", () => fileInput.click());
element("reset").addEventListener("click", showIsland);
void showIsland();
