export const WIDTH = 1920;
export const HEIGHT = 1080;

export const createCanvas = () => Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });

/** One way to draw a scene. */
export interface Contender {
  choose(): unknown;
  draw(): void;
  /** Resolves when the GPU has done all that was asked of it. */
  finish(): Promise<unknown>;
  count(): { draws: number; triangles: number };
}

export interface Effort {
  rounds: number;
  frames: number;
}

export const median = (values: number[]) => [...values].sort((a, b) => a - b)[values.length >> 1];

/** About how far the median of such values would stray from run to run: its standard error. */
export function errorOf(values: number[]) {
  const middle = median(values);
  return (1.86 * median(values.map((value) => Math.abs(value - middle)))) / Math.sqrt(values.length);
}

/** Milliseconds a frame for each contender in each round. They take turns, so that drift hits them all alike. */
export async function race(contenders: Record<string, Contender>, { rounds, frames }: Effort) {
  const names = Object.keys(contenders);
  const times = Object.fromEntries(names.map((name) => [name, [] as number[]]));
  // The first rounds compile shaders and warm the JIT.
  for (let round = -2; round < rounds; round++) {
    for (let turn = 0; turn < names.length; turn++) {
      // Every other round runs backwards, so that none always inherits the same one's garbage.
      const name = names.at(((round % 2 ? -turn : turn) + round) % names.length);
      const contender = contenders[name];
      await contender.choose();
      // The first frames after a change of outline set things up.
      for (let frame = 0; frame < 3; frame++) contender.draw();
      await contender.finish();
      await new Promise((resume) => setTimeout(resume, round < 0 ? 100 : 0));
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) contender.draw();
      await contender.finish();
      if (round >= 0) times[name].push((performance.now() - start) / frames);
    }
  }
  return times;
}
