// eslint-disable-next-line @typescript-eslint/no-explicit-any -- stands for any method of any object
type Method = (...args: any[]) => unknown;
type Observed = Method & { listeners?: Set<Method> };

/**
 * Calls `listener` after each call of one object's method, for changes that Babylon has no observable for.
 * Returns the function that stops it; the last to stop leaves the object as it was.
 */
export function observeCalls(target: object, name: string, listener: Method): () => void {
  const methods = target as Record<string, Observed>;
  const original = methods[name];
  const listeners = original.listeners ?? new Set();
  if (!original.listeners) {
    const observed: Method = (...args) => {
      const result = original.apply(target, args);
      for (const each of listeners) each(...args);
      return result;
    };
    Object.defineProperty(target, name, {
      value: Object.assign(observed, { listeners }),
      configurable: true,
      writable: true,
    });
  }
  listeners.add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) delete methods[name];
  };
}
