import type { InkPass } from "./inkPass.js";

/** How many passes are kept from one frame for the next, and for how many frames one may go unused. */
const MOST_KEPT = 32;
const MOST_IDLE_FRAMES = 60;

interface Held {
  readonly key: number;
  readonly pass: InkPass;
  idleFrames: number;
}

/** Gives each camera or target the pass that it had in the last frame, which still holds its lines. */
export class PassPool {
  /** Those that this frame has taken come first. */
  private readonly held: Held[] = [];
  private taken = 0;

  constructor(private readonly create: () => InkPass) {}

  get isSpent(): boolean {
    return this.taken >= MOST_KEPT;
  }

  /** @param key The same number in every frame for the same camera or target, and group. */
  take(key: number): InkPass {
    const { held, taken } = this;
    let at = taken;
    while (at < held.length && held[at].key !== key) at++;
    const found = held[at] ?? { key, pass: this.create(), idleFrames: 0 };
    found.idleFrames = 0;
    held[at] = held[taken];
    held[this.taken++] = found;
    return found.pass;
  }

  /** Lets every pass be taken again. One that was not used lets go of its meshes, which may have been disposed. */
  rewind(): void {
    const { held } = this;
    for (let at = held.length - 1; at >= Math.min(this.taken, MOST_KEPT); at--) {
      const { roster } = held[at].pass;
      if (held[at].idleFrames++ === 0) roster.forget();
      if (at < MOST_KEPT && held[at].idleFrames < MOST_IDLE_FRAMES) continue;
      roster.unload();
      held.splice(at, 1);
    }
    this.taken = 0;
  }

  unload(): void {
    for (const { pass } of this.held) pass.roster.unload();
  }
}
