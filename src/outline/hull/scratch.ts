/** Held weakly, so that the memory goes back once no hull is being built. */
let spare: WeakRef<Int32Array> | undefined;

/**
 * Working arrays of the given lengths, full of -1, that last until the next call. Fresh memory costs more to get
 * than most steps of building a hull take to use it.
 */
export function scratch(...lengths: number[]): Int32Array[] {
  const total = lengths.reduce((sum, length) => sum + length);
  let memory = spare?.deref();
  if (!memory || memory.length < total) spare = new WeakRef((memory = new Int32Array(total)));
  memory.fill(-1, 0, total);
  let end = 0;
  // V8 gives the result of `map` another shape once it is optimised, which would have every caller compiled again.
  return Array.from(lengths, (length) => memory.subarray(end, (end += length)));
}
