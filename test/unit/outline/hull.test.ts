import fc from "fast-check";
import { DROPPED, faceOf, nextEdge, TWO_SIDED } from "../../../src/outline/hull/adjacency.js";
import { Hull } from "../../../src/outline/hull/hull.js";
import { directionsOf } from "../../../src/outline/hull/normals.js";
import { creaseQuads, lineQuads } from "../../../src/outline/hull/quads.js";
import { loadSimplifier } from "../../../src/outline/hull/simplify.js";
import { gather, makeSoup } from "../../../src/outline/hull/soup.js";

const RIGID = { skins: [], morphCount: 0, morphed: () => null };

function sourceOf(positions, indices, { topology = "list", rig = RIGID, soup = null } = {}) {
  soup ??= makeSoup([{ positions, indices, start: 0, count: indices.length, topology, reversed: false }]);
  return { soup, positions: gather(soup, 3, () => ({ data: positions, stride: 3 })), normals: null, rig };
}

const hullOf = (positions, indices, options?) => new Hull(sourceOf(positions, indices, options));

function countsOf(hull, twoSided = false) {
  const { numbers, faceCount, essentialCount } = lineQuads(hull.surface(0, false), 0, "hull", twoSided);
  return { faces: faceCount, essential: essentialCount - faceCount, rounding: numbers.length / 4 - essentialCount };
}

/** A surface of revolution about y, with a seam, from a list of [radius, y]. */
function lathe(profile, sides = 24) {
  const positions = profile.flatMap(([radius, y]) =>
    Array.from({ length: sides + 1 }, (_, i) => [
      radius * Math.cos((2 * Math.PI * i) / sides),
      y,
      radius * Math.sin((2 * Math.PI * i) / sides),
    ]).flat(),
  );
  const indices = [];
  for (let ring = 0; ring + 1 < profile.length; ring++) {
    for (let i = 0, a = ring * (sides + 1); i < sides; i++, a++)
      indices.push(a, a + sides + 1, a + 1, a + 1, a + sides + 1, a + sides + 2);
  }
  return [positions, indices];
}

const arc = (from, to, steps = 12) =>
  Array.from({ length: steps + 1 }, (_, i) => from + ((to - from) * i) / steps).map((angle) => [
    Math.sin(angle),
    -Math.cos(angle),
  ]);

describe("what a piece gets", () => {
  test("a smooth ball: its faces, welded at the seam and the poles, and no fins", () => {
    const hull = hullOf(...lathe(arc(0, Math.PI)));
    expect(hull.pointCount).toBe(24 * 11 + 2);
    expect(countsOf(hull)).toMatchObject({ essential: 0, rounding: 0 });
    expect(countsOf(hull).faces).toBeLessThan(0.55 * 24 * 22);
  });

  test("a drum: its faces, and rounding fins on its two rims", () => {
    const counts = countsOf(
      hullOf(
        ...lathe([
          [0, 0],
          [1, 0],
          [1, 1],
          [1, 2],
          [1, 3],
          [0, 3],
        ]),
      ),
    );
    expect(counts.essential).toBe(0);
    expect(counts.rounding).toBeGreaterThanOrEqual(48);
  });

  test("a head with a neck hole: its faces, and fins on the hole", () => {
    expect(countsOf(hullOf(...lathe(arc(0.3, Math.PI))))).toMatchObject({ essential: 24, faces: expect.any(Number) });
  });

  test.each([
    ["a dome", arc(Math.PI / 2, Math.PI)],
    [
      "a long pipe",
      [
        [1, 0],
        [1, 100],
      ],
    ],
    ["a ball turned inside out", arc(Math.PI, 0)],
  ])("%s: fins alone", (_, profile) => {
    const counts = countsOf(hullOf(...lathe(profile)));
    expect(counts.faces).toBe(0);
    expect(counts.essential).toBeGreaterThanOrEqual(72);
  });

  test("a one-sided fold: a fin in its valley only if that is hard enough to be seen from behind", () => {
    const fold = (rise) => hullOf([0, 0, 0, 0, 0, 1, 1, rise, 0, -1, rise, 0], [0, 1, 2, 1, 0, 3]);
    expect([-0.2, 0.2, 1].map((rise) => countsOf(fold(rise)).essential)).toEqual([5, 4, 5]);
  });

  test("a flat sheet: fins on its border only", () => {
    expect(
      countsOf(
        hullOf(
          ...lathe([
            [2, 0],
            [1, 0],
            [0, 0],
          ]),
        ),
      ),
    ).toEqual({ faces: 0, essential: 24, rounding: 0 });
  });
});

test("a corner's direction does not depend on how its faces are cut up", () => {
  // Three faces of a cube. The first is cut into uneven slices.
  const positions = [0, 0, 0, 1, 0, 0, 1, 0.1, 0, 1, 0.6, 0, 0.3, 1, 0, 0, 1, 0, 0, 0, 1];
  const surface = hullOf(positions, [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6, 0, 6, 1]).surface(0, false);
  for (const part of directionsOf(surface, surface.positions).subarray(0, 3)) expect(part).toBeCloseTo(3 ** -0.5, 2);
});

test("vertices that share a place but not their morphs stay apart", () => {
  const lips = [0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, -1, 0];
  const open = Float32Array.from(lips, (value, i) => (i >= 9 && i % 3 === 1 ? value - 0.2 : value));
  const indices = [0, 1, 2, 3, 4, 5];
  expect(hullOf(lips, indices).pointCount).toBe(4);
  expect(hullOf(lips, indices, { rig: { skins: [], morphCount: 1, morphed: () => open } }).pointCount).toBe(6);
});

test("edited vertices keep their hull, unless a weld has come apart", () => {
  const together = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0];
  const indices = [0, 1, 2, 3, 4, 5];
  const first = hullOf(together, indices);
  const apart = (gap) =>
    sourceOf(
      together.map((value, i) => (i >= 9 ? value + gap : value)),
      indices,
      { soup: first.soup },
    );
  const second = first.edited(apart(2));
  expect([first.pointCount, second.pointCount]).toEqual([3, 6]);
  expect(second.edited(apart(0))).toBe(second);
});

describe("any data at all", () => {
  const coordinate = fc.oneof(
    { arbitrary: fc.integer({ min: -1, max: 1 }), weight: 30 },
    fc.double(),
    fc.constantFrom(NaN, Infinity, 1e38, 1e-40),
  );
  const meshes = fc.record({
    positions: fc.array(coordinate, { maxLength: 45, size: "max" }),
    indices: fc.array(fc.integer({ min: -1, max: 16 }), { maxLength: 120, size: "max" }),
    topology: fc.constantFrom("list", "strip", "fan"),
  });
  const forAnyHull = (check) =>
    fc.assert(
      fc.property(meshes, ({ positions, indices, topology }) => void check(hullOf(positions, indices, { topology }))),
      { seed: 4, numRuns: 400 },
    );

  test("pairs each half-edge with one that runs the other way", () => {
    forAnyHull((hull) => {
      const { corners, opposite, faceFlags } = hull.surface(0, false);
      const wrong = opposite.filter(
        (other, edge) =>
          other >= 0 &&
          (opposite[other] !== edge ||
            corners[edge] !== corners[nextEdge(other)] ||
            faceFlags[faceOf(other)] & DROPPED),
      );
      expect(wrong).toHaveLength(0);
    });
  });

  test("keeps one of each face, and leaves no two half-edges single that could pair", () => {
    forAnyHull((hull) => {
      const { corners, opposite, faceFlags } = hull.surface(0, false);
      const pointsOf = (face) => [...new Set(corners.subarray(3 * face, 3 * face + 3))].sort();
      const faces = [...faceFlags.keys()];
      const kept = faces.filter((face) => !(faceFlags[face] & DROPPED));
      const distinct = new Set(
        faces
          .map(pointsOf)
          .filter(({ length }) => length === 3)
          .map(String),
      );
      expect(kept.map(pointsOf).map(String)).toEqual([...distinct]);
      const singles = [...opposite.keys()].filter((edge) => opposite[edge] < 0 && kept.includes(faceOf(edge)));
      const ends = singles.map((edge) => `${corners[edge]} ${corners[nextEdge(edge)]}`);
      expect(singles.filter((edge) => ends.includes(`${corners[nextEdge(edge)]} ${corners[edge]}`))).toEqual([]);
    });
  });

  test("gives finite texels, and quads that name its own vertices", () => {
    forAnyHull((hull) => {
      expect([...hull.pointTexels(), ...hull.frameTexels()].every(Number.isFinite)).toBe(true);
      for (const ownVertices of [false, true]) {
        const surface = hull.surface(0, ownVertices);
        const limit = ownVertices ? hull.soup.origins.length : hull.pointCount;
        const lists = [
          ...["hull", "fins", "body"].map((cover) => lineQuads(surface, 0, cover, ownVertices)),
          creaseQuads(surface, 0, 30),
        ];
        expect(lists.every(({ numbers }) => numbers.every((name) => name !== 0 && Math.abs(name) <= limit))).toBe(true);
      }
    });
  });

  test("covers each face that it keeps exactly once with the body's quads", () => {
    forAnyHull((hull) => {
      const { numbers } = lineQuads(hull.surface(0, false), 0, "body", false);
      const covered = numbers.reduce((sum, name, i) => sum + (i % 4 === 3 ? (name === numbers[i - 3] ? 1 : 2) : 0), 0);
      expect(covered).toBe(hull.surface(0, false).faceFlags.filter((flags) => !(flags & DROPPED)).length);
    });
  });
});

test("levels get coarser and stray further, and stay closed", async () => {
  const hull = hullOf(...lathe(arc(0, Math.PI, 60), 80));
  const simplifier = await loadSimplifier();
  while (hull.canSimplify) hull.simplifyFurther(simplifier);
  expect(hull.levels.length).toBeGreaterThan(3);
  hull.levels.slice(1).forEach((level, i) => {
    expect(level.corners.length).toBeLessThan(0.5 * hull.levels[i].corners.length);
    expect(level.error).toBeGreaterThan(hull.levels[i].error);
    expect(hull.surface(i + 1, false).opposite.includes(-1)).toBe(false);
  });
});

test("each patch keeps its own points and its sides at every level", async () => {
  const [ball, indices] = lathe(arc(0, Math.PI, 40), 40);
  const patches = [
    { size: 1, indices },
    { size: 0.001, indices },
    { size: 0.5, indices: [...indices, ...[...indices].reverse()] },
  ].map(({ size, indices }, patch) => ({
    positions: ball.map((value, i) => size * value + (i % 3 === 0 ? 3 * patch : 0)),
    indices,
    start: 0,
    count: indices.length,
    topology: "list",
    reversed: false,
  }));
  const soup = makeSoup(patches);
  const positions = gather(soup, 3, (patch) => ({ data: patches[patch].positions, stride: 3 }));
  const hull = new Hull({ soup, positions, normals: null, rig: RIGID });
  const simplifier = await loadSimplifier();
  while (hull.canSimplify) hull.simplifyFurther(simplifier);
  expect(hull.levels.length).toBeGreaterThan(3);
  hull.levels.forEach(({ corners, patchStarts }, level) => {
    const { faceFlags, positions } = hull.surface(level, false);
    const patchOf = (face) => patchStarts.findLastIndex((start) => start <= face);
    const isAstray = (point, corner) => Math.abs(positions[3 * point] - 3 * patchOf(faceOf(corner))) > 1.001;
    expect(corners.filter(isAstray)).toHaveLength(0);
    expect(faceFlags.subarray(patchStarts[2]).every((flags) => flags & (DROPPED | TWO_SIDED))).toBe(true);
    expect(patchStarts[3]).toBeGreaterThan(patchStarts[2]);
  });
});
