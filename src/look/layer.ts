/** One thing that looks can set on a material or a mesh, and that users can also set themselves. */
export interface Setting<Subject, Value> {
  read(subject: Subject): Value;
  write(subject: Subject, value: Value): void;
  /** What lies under the looks, given the value found on a subject that none covered. */
  baseOf(found: Value): Value;
  /** The base once the user has changed `shown` to `found` under a look. */
  rebase(base: Value, shown: Value, found: Value): Value;
}

interface Stack<Subject extends object, Value> {
  base: Value;
  shown: Value;
  /** From the lowest rank to the highest. */
  layers: Layer<Subject, Value>[];
}

/** Every look's layers over one setting. The highest layer on a subject shows, and with none the user's own value. */
export class Layers<Subject extends object, Value> {
  private readonly stacks = new WeakMap<Subject, Stack<Subject, Value>>();

  constructor(private readonly setting: Setting<Subject, Value>) {}

  add(subject: Subject, layer: Layer<Subject, Value>): void {
    let stack = this.stacks.get(subject);
    if (!stack) {
      const shown = this.setting.read(subject);
      this.stacks.set(subject, (stack = { base: this.setting.baseOf(shown), shown, layers: [] }));
    }
    // Unlike push, concat leaves no spare room, which counts with a stack for every mesh.
    stack.layers = stack.layers.concat(layer).sort((a, b) => a.rank - b.rank);
    this.show(subject);
  }

  remove(subject: Subject, layer: Layer<Subject, Value>): void {
    const { layers } = this.stacks.get(subject)!;
    layers.splice(layers.indexOf(layer), 1);
    this.show(subject);
    if (layers.length === 0) this.stacks.delete(subject);
  }

  show(subject: Subject): void {
    const { setting } = this;
    const stack = this.stacks.get(subject)!;
    const found = setting.read(subject);
    if (found !== stack.shown) stack.base = setting.rebase(stack.base, stack.shown, found);
    const top = stack.layers.at(-1);
    stack.shown = top ? top.valueFor(subject, stack.base) : stack.base;
    if (stack.shown !== found) setting.write(subject, stack.shown);
  }
}

/** One look's hold on a setting. Holds are counted, since many meshes can bring in the same material. */
export class Layer<Subject extends object, Value> {
  private readonly holds = new Map<Subject, number>();

  constructor(
    private readonly layers: Layers<Subject, Value>,
    readonly rank: number,
    readonly valueFor: (subject: Subject, base: Value) => Value,
  ) {}

  get subjects(): Subject[] {
    return [...this.holds.keys()];
  }

  /** Covers the subject until the returned function is called. */
  hold(subject: Subject): () => void {
    const count = this.holds.get(subject) ?? 0;
    this.holds.set(subject, count + 1);
    if (count === 0) this.layers.add(subject, this);
    return () => this.release(subject);
  }

  /** Shows the result of `valueFor` anew. */
  refresh(): void {
    for (const subject of this.holds.keys()) this.layers.show(subject);
  }

  private release(subject: Subject): void {
    const count = this.holds.get(subject)! - 1;
    if (count > 0) {
      this.holds.set(subject, count);
    } else {
      this.holds.delete(subject);
      this.layers.remove(subject, this);
    }
  }
}
