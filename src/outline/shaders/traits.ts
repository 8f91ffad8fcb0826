import type { Effect } from "@babylonjs/core/Materials/effect.js";

/** What a material's compiled shader does that its ink must do too. */
export interface ShaderTraits {
  /** It places vertices in a way that the batched path does not know. */
  readonly movesVertices: boolean;
  readonly isInstanced: boolean;
  readonly isSkinned: boolean;
  readonly isMorphed: boolean;
  readonly hasHoles: boolean;
  /** Its alpha may vary over the surface. */
  readonly hasAlphaMap: boolean;
  readonly hasLogDepth: boolean;
}

/** A statement that writes a vertex's place, or what its place is computed from. */
const PLACING =
  /\b(?:positionUpdated|worldPos|finalWorld|gl_Position|vertexOutputs\.position)\b(?:\s*:\s*[\w<>]+|\.\w+|\[\w+\])?\s*[-+*/]?=(?!=)[^;]*/g;

/** What is left of Babylon's own such statements without spaces, types and the names of structs. */
const STOCK = new RegExp(
  `^(${[
    "positionUpdated=position",
    "positionUpdated(\\+=|=positionUpdated\\+)\\(.*-position\\)\\*morphTargetInfluences\\[\\w+\\]",
    "finalWorld=(world|mat4\\(world0,world1,world2,world3\\)|world\\*finalWorld|finalWorld\\*influence)",
    "worldPos=finalWorld\\*vec4\\(position(Updated)?,1\\.0?\\)",
    "(gl_P|p)osition=(viewProjectionR?\\*worldPos|(viewProjection\\*finalWorld|worldViewProjection)\\*vec4\\(position,1\\.0?\\))",
    "(gl_P|p)osition\\.z=log2\\(.*",
    // The WebGPU engine's own flip.
    "position\\.y=position\\.y\\*internals.*",
  ].join("|")})$`,
);

const normalise = (statement: string): string =>
  statement.replace(
    /\s|:\s*[\w<>]+|<f32>|(?<=[2-4])f\b|(?<=mat4)x4|\b(uniforms|scene|mesh|vertexInputs|vertexOutputs)\./g,
    "",
  );

const known = new WeakMap<Effect, ShaderTraits>();

/** Reads the code that was compiled, so that it holds for any material class and any plugin. */
export function traitsOf(effect: Effect): ShaderTraits {
  let traits = known.get(effect);
  if (!traits) {
    const { defines, vertexSourceCode: vertex, fragmentSourceCode: fragment } = effect;
    const placings = (vertex.match(PLACING) ?? []).map(normalise);
    const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
    // NullEngine keeps every #if branch and draws nothing, so there the text tells nothing.
    const isCompiled = !/^#if/m.test(vertex);
    traits = {
      movesVertices: isCompiled && !placings.every((statement) => STOCK.test(statement)),
      isInstanced: /\bworld0\b/.test(vertex),
      isSkinned: placings.includes("finalWorld=finalWorld*influence"),
      isMorphed: placings.some((statement) => statement.includes("morphTargetInfluences")),
      // Each clip plane has a discard of its own.
      hasHoles: isCompiled && count(fragment, /\bdiscard\b/g) > count(defines, /#define CLIPPLANE\d?$/gm),
      hasAlphaMap:
        /#define (ALPHAFROM(DIFFUSE|ALBEDO)|OPACITY|VERTEXALPHA)$/m.test(defines) || !defines.includes("DIRECTUV"),
      hasLogDepth: /#define LOGARITHMICDEPTH$/m.test(defines),
    };
    known.set(effect, traits);
  }
  return traits;
}
