/** One thing that looks can set on a material or a mesh, and that users can also set themselves. */
export interface Setting<Subject, Value> {
  read(subject: Subject): Value;
  write(subject: Subject, value: Value): void;
  isSame(a: Value, b: Value): boolean;
  /** What lies under the looks, given the value found on a subject that none covered. */
  baseOf(found: Value): Value;
  /** Whether such a value is a look's, copied from another subject and then edited. */
  isEditedCopy?(found: Value): boolean;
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

  /** A clone names its `original`, and takes over that one's base and edits. */
  add(subject: Subject, layer: Layer<Subject, Value>, original?: Subject): void {
    const { setting } = this;
    const found = setting.read(subject);
    let stack = this.stacks.get(subject);
    if (!stack) {
      this.stacks.set(subject, (stack = { base: setting.baseOf(found), shown: found, layers: [] }));
      if (setting.isEditedCopy?.(found)) layer.edits.set(subject, found);
    }
    if (original && this.stacks.has(original)) {
      stack.base = this.takeEdits(original).base;
      stack.shown = found;
      if (layer.edits.has(original)) layer.edits.set(subject, layer.edits.get(original)!);
    }
    this.takeEdits(subject);
    // Unlike push, concat leaves no spare room, which counts with a stack for every mesh.
    stack.layers = stack.layers.concat(layer).sort((a, b) => a.rank - b.rank);
    this.show(subject);
  }

  remove(subject: Subject, layer: Layer<Subject, Value>): void {
    const { layers } = this.takeEdits(subject);
    layers.splice(layers.indexOf(layer), 1);
    this.show(subject);
    if (layers.length === 0) this.stacks.delete(subject);
  }

  /** Notes what the user has changed directly: in the base, and with the layer that was showing. */
  takeEdits(subject: Subject): Stack<Subject, Value> {
    const { setting } = this;
    const stack = this.stacks.get(subject)!;
    const found = setting.read(subject);
    if (!setting.isSame(found, stack.shown)) {
      stack.base = setting.rebase(stack.base, stack.shown, found);
      stack.layers.at(-1)?.edits.set(subject, found);
      stack.shown = found;
    }
    return stack;
  }

  show(subject: Subject): void {
    const { setting } = this;
    const stack = this.takeEdits(subject);
    const top = stack.layers.at(-1);
    const wanted = top ? top.valueFor(subject, stack.base) : stack.base;
    if (setting.isSame(wanted, stack.shown)) return;
    setting.write(subject, wanted);
    // Read back, since a subject may refuse the value.
    stack.shown = setting.read(subject);
  }
}

/** One look's hold on a setting. Holds are counted, since many meshes can bring in the same material. */
export class Layer<Subject extends object, Value> {
  /** The values that the user gave subjects directly while this layer was showing. */
  readonly edits = new Map<Subject, Value>();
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
  hold(subject: Subject, original?: Subject): () => void {
    const count = this.holds.get(subject) ?? 0;
    this.holds.set(subject, count + 1);
    if (count === 0) this.layers.add(subject, this, original);
    return () => this.release(subject);
  }

  /** Shows the result of `valueFor` anew. An edit becomes what `follow` makes of it, or goes if that is null. */
  refresh(follow: (edit: Value) => Value | null): void {
    for (const subject of this.holds.keys()) {
      this.layers.takeEdits(subject);
      const edit = this.edits.has(subject) ? follow(this.edits.get(subject)!) : null;
      if (edit === null) this.edits.delete(subject);
      else this.edits.set(subject, edit);
      this.layers.show(subject);
    }
  }

  private release(subject: Subject): void {
    const count = this.holds.get(subject)! - 1;
    if (count > 0) {
      this.holds.set(subject, count);
    } else {
      this.holds.delete(subject);
      this.layers.remove(subject, this);
      this.edits.delete(subject);
    }
  }
}
