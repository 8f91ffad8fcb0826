import { applyToon, type Look, type ToonOptions } from "babylon-toon";
import type { Design } from "../design/design.js";
import type { Stage } from "../scene/stage.js";

/** Shows a design on a stage, with the same calls that its code makes. */
export class Looks {
  private readonly scene: Look;
  private readonly materials = new Map<string, Look>();

  constructor(private readonly stage: Stage) {
    this.scene = applyToon(stage.scene);
  }

  show(design: Design): void {
    // A preset starts again, so no earlier edit lingers.
    const afresh = (scope: string | null): ToonOptions => ({
      preset: "default",
      replaceAuthored: false,
      ...design.optionsOf(scope),
    });
    this.scene.set(afresh(null));
    for (const [name, look] of this.materials) {
      if (design.overrides.has(name)) continue;
      look.dispose();
      this.materials.delete(name);
    }
    for (const name of design.overrides.keys()) {
      const named = this.stage.materials.filter((material) => material.name === name);
      if (this.materials.has(name)) this.materials.get(name)!.set(afresh(name));
      else if (named.length > 0) this.materials.set(name, applyToon(named, afresh(name)));
    }
  }
}
