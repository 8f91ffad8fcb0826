import { Logger } from "@babylonjs/core/Misc/logger.js";

/** The version of everything that the library saves: look files, plugins, lines and node blocks. */
export const FORMAT_VERSION = 1;

/** Refuses what a later release saved. It comes before other checks, which would fail on the first unknown option. */
export function checkVersion(saved: { readonly version?: number }, what: string): void {
  if (Number(saved?.version) > FORMAT_VERSION) {
    throw new Error(
      `babylon-toon: ${what} has format version ${saved.version}, and this release reads up to ${FORMAT_VERSION}. Update babylon-toon.`,
    );
  }
}

/** Checks the options that a scene file holds for `what`. */
export function readSaved<Value>(
  parameters: { read(input: never, path: string): Value },
  saved: { readonly version: number; readonly options: unknown },
  what: string,
  rootUrl: string,
): Value {
  try {
    checkVersion(saved, what);
    return parameters.read(withRootUrl(saved.options, rootUrl) as never, "");
  } catch (error) {
    // Babylon's scene loaders stop at an error, but hide its message, and some of them resolve all the same.
    Logger.Error((error as Error).message);
    throw error;
  }
}

/** Saved options in which each saved texture knows the folder of its file, as Babylon's own textures do. */
function withRootUrl(saved: unknown, rootUrl: string): unknown {
  if (typeof saved !== "object" || !saved) return saved;
  if (Array.isArray(saved)) return saved.map((item) => withRootUrl(item, rootUrl));
  // No option is called `name`.
  if ("name" in saved) return { ...saved, rootUrl };
  return Object.fromEntries(Object.entries(saved).map(([key, value]) => [key, withRootUrl(value, rootUrl)]));
}
