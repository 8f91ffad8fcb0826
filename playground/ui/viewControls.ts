import type { Backend, FrameCost } from "../view/pane.js";
import type { Rival, Setup, Viewer } from "../view/viewer.js";
import { element } from "./dom.js";
import { attempt } from "./status.js";
import { createSunDial } from "./sunDial.js";

const RIVAL_NAMES = { none: "", original: "Original", cell: "CellMaterial + renderOutline" };

const describe = ({ cpuMs, draws }: FrameCost) => `${draws} draws · ${cpuMs.toFixed(1)} ms CPU`;

function showCosts(viewer: Viewer): void {
  let shownAt = 0;
  viewer.onFrame.add(({ toon, rival, intervalMs }) => {
    // Figures that change every frame cannot be read.
    if (intervalMs && performance.now() - shownAt < 500) return;
    shownAt = performance.now();
    element("toon-cost").textContent = describe(toon) + (intervalMs ? `\n${intervalMs.toFixed(1)} ms a frame` : "");
    element("rival-cost").textContent = rival ? describe(rival) : "";
  });
}

/** Wires the controls on and under the picture. Returns the function that lists a new subject's animations. */
export function createViewControls(viewer: Viewer): () => void {
  const choices = element<HTMLFormElement>("setup");
  const clips = element<HTMLSelectElement>("clip");
  const play = element("play");
  const split = element<HTMLInputElement>("split");

  async function change(setup: Partial<Setup>): Promise<void> {
    await attempt("Could not switch.", () => viewer.change(setup));
    for (const name of ["rival", "backend"] as const)
      (choices.elements.namedItem(name) as RadioNodeList).value = viewer.setup[name];
    element("stage").dataset.rival = viewer.setup.rival;
    element("rival-name").textContent = RIVAL_NAMES[viewer.setup.rival];
  }

  choices.addEventListener("change", ({ target }) => {
    const { name, value } = target as HTMLInputElement;
    void change(name === "rival" ? { rival: value as Rival } : { backend: value as Backend });
  });
  split.addEventListener("input", () => element("stage").style.setProperty("--split", split.value));
  clips.addEventListener("change", () => viewer.playClip(clips.selectedIndex));
  play.ariaPressed = String(viewer.isPlaying);
  play.addEventListener("click", () => (play.ariaPressed = String((viewer.isPlaying = !viewer.isPlaying))));
  createSunDial(element("sun"), (sun) => viewer.placeSun(sun));
  showCosts(viewer);

  return () => {
    const groups = viewer.stage?.scene.animationGroups ?? [];
    clips.replaceChildren(...groups.map(({ name }) => new Option(name)));
    clips.hidden = groups.length < 2;
  };
}
