import { closestMatch } from "leven";

/** A hint such as ` (did you mean "bands"?)`, or nothing when no name is near. */
export function suggest(typed: unknown, names: readonly string[]): string {
  if (typeof typed !== "string") return "";
  const nearest = closestMatch(typed.slice(0, 60), [...names], {
    maxDistance: Math.max(2, Math.min(4, typed.length >> 1)),
  });
  return nearest === undefined ? "" : ` (did you mean "${nearest}"?)`;
}
