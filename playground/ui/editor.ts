import { type ToonOptions, toonPluginOf } from "babylon-toon";
import { Design, type Scope } from "../design/design.js";
import type { Viewer } from "../view/viewer.js";
import { element } from "./dom.js";
import { createOptionsPanel } from "./optionsPanel.js";
import { createPresetPicker } from "./presetPicker.js";
import { attempt, say } from "./status.js";

// A press that moves further than this, in CSS pixels, turns the camera and picks nothing.
const CLICK_REACH = 5;

/** Holds the design, and the controls that edit it: the presets, the options and the choice of material. */
export class Editor {
  design = new Design();
  private scope: Scope = null;
  private scopes: Scope[] = [null];
  private readonly scopeList = element<HTMLSelectElement>("scope");
  private readonly markPreset = createPresetPicker(element("presets"), (preset) => this.edit({ preset }));
  private readonly refreshOptions = createOptionsPanel(
    element("options"),
    () => this.design.valuesOf(this.scope),
    (change) => this.edit(change),
  );

  constructor(
    private readonly viewer: Viewer,
    private readonly onChange: (design: Design) => void,
  ) {
    this.scopeList.addEventListener("change", () => this.select(this.scopes[this.scopeList.selectedIndex]));
    element("revert").addEventListener("click", () => {
      this.open(this.design.withoutOverride(this.scope!));
      this.scopeList.focus();
    });
    this.pickOnClick(element("view"));
    this.refresh();
  }

  open(design: Design): void {
    this.viewer.show(design);
    this.design = design;
    this.refresh();
    this.onChange(design);
  }

  /** Chooses what the controls edit. */
  select(scope: Scope): void {
    this.scope = scope;
    this.refresh();
  }

  /** Whether the subject has MToon materials that the look leaves as they are. */
  get keepsAuthored(): boolean {
    const isAuthored = this.viewer.stage?.materials.some((material) => toonPluginOf(material)?.isAuthored);
    return !!isAuthored && !this.design.valuesOf(this.scope).replaceAuthored;
  }

  private edit(change: ToonOptions): void {
    // An edit that an avatar ignored would seem broken.
    const takesOver = this.keepsAuthored && !("replaceAuthored" in change);
    void attempt("Not changed.", () => {
      this.open(this.design.edited(this.scope, takesOver ? { ...change, replaceAuthored: true } : change));
      say(takesOver ? "This look replaces the author's. Switch “Replace authored” off to get theirs back." : "");
    }).then(this.refreshOptions);
  }

  private pickOnClick(view: HTMLElement): void {
    let pressed = { clientX: 0, clientY: 0 };
    view.addEventListener("pointerdown", (event) => (pressed = event));
    view.addEventListener("pointerup", ({ button, clientX, clientY, offsetX, offsetY }) => {
      if (button !== 0 || Math.hypot(clientX - pressed.clientX, clientY - pressed.clientY) > CLICK_REACH) return;
      const material = this.viewer.stage?.materialAt(offsetX, offsetY);
      this.select(material?.name ?? null);
      if (!material) return say("Editing the whole scene");
      const isGraph = material.getClassName() === "NodeMaterial";
      say(`Editing ${material.name}${isGraph ? ". It is a node material, so only its line changes." : ""}`);
    });
  }

  private refresh(): void {
    const { design, scope } = this;
    // An override stays listed when its material has gone with another model, so that it can be removed.
    const names = new Set([
      ...(this.viewer.stage?.materials.map(({ name }) => name) ?? []),
      ...design.overrides.keys(),
    ]);
    this.scopes = [null, ...names];
    const labelOf = (name: string) => `${name || "(no name)"}${design.overrides.has(name) ? " •" : ""}`;
    this.scopeList.replaceChildren(new Option("Whole scene"), ...[...names].map((name) => new Option(labelOf(name))));
    this.scopeList.selectedIndex = Math.max(0, this.scopes.indexOf(scope));
    this.scopeList.classList.toggle("material", scope !== null);
    element("revert").hidden = scope === null || !design.overrides.has(scope);
    this.markPreset(design.presetOf(scope));
    this.refreshOptions();
  }
}
