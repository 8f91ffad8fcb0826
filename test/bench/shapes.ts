import { CreateBoxVertexData, CreateTorusKnotVertexData, type VertexData } from "@babylonjs/core";

/** Geometry as plain arrays, wound for Babylon, so that both engines draw the same thing. */
export interface Shape {
  positions: Float32Array;
  normals: Float32Array;
  uvs: Float32Array;
  indices: Uint16Array | Uint32Array;
  bones?: Float32Array;
  weights?: Float32Array;
}

export function fromVertexData({ positions, normals, uvs, indices }: VertexData): Shape {
  const count = positions.length / 3;
  return {
    positions: Float32Array.from(positions),
    normals: Float32Array.from(normals ?? positions),
    uvs: uvs ? Float32Array.from(uvs) : new Float32Array(2 * count),
    indices: count < 0xffff ? Uint16Array.from(indices) : Uint32Array.from(indices),
  };
}

/** A closed surface of revolution, 2 × sides × rings triangles, with a seam and poles as modelling tools leave them. */
function lathe(sides: number, rings: number, radiusAt: (share: number) => number, height: number): Shape {
  const [positions, normals, uvs, indices] = [[], [], [], []];
  for (let ring = 0; ring <= rings + 1; ring++) {
    const share = ring / (rings + 1);
    const [radius, y] = [radiusAt(share) * Math.sin(Math.PI * share), -Math.cos(Math.PI * share)];
    for (let side = 0; side <= sides; side++) {
      const [x, z] = [Math.cos((2 * Math.PI * side) / sides), Math.sin((2 * Math.PI * side) / sides)];
      const normal = [
        x * Math.sin(Math.PI * share) * height,
        y * radiusAt(share),
        z * Math.sin(Math.PI * share) * height,
      ];
      positions.push(x * radius, y * height, z * radius);
      normals.push(...normal.map((component) => component / Math.hypot(...normal)));
      uvs.push(side / sides, share);
      const [here, above] = [ring * (sides + 1) + side, (ring + 1) * (sides + 1) + side];
      if (side === sides || ring > rings) continue;
      if (ring > 0) indices.push(here, here + 1, above);
      if (ring < rings) indices.push(here + 1, above + 1, above);
    }
  }
  return fromVertexData({ positions, normals, uvs, indices } as VertexData);
}

/** 144 triangles. Each seed gives another shape. */
export const pebble = (seed = 0) => lathe(12, 6, (share) => 0.4 + 0.03 * Math.sin(7 * share + seed), 0.4);

export const crate = () => fromVertexData(CreateBoxVertexData({ size: 0.6 }));

/** 105,000 triangles. */
export const knot = (seed = 0) =>
  fromVertexData(
    CreateTorusKnotVertexData({ radius: 0.26, tube: 0.07 + seed / 1e4, radialSegments: 700, tubularSegments: 75 }),
  );

export const BONES = 30;
export const BONE_LENGTH = 0.9 / BONES;

/** A figure of `2 × sides × rings` triangles on a chain of bones, each vertex held by four. */
export function figure(sides = 30, rings = 50): Shape {
  const shape = lathe(sides, rings, (share) => 0.17 + 0.05 * Math.sin(14 * share), 0.45);
  const count = shape.positions.length / 3;
  shape.bones = new Float32Array(4 * count);
  shape.weights = new Float32Array(4 * count);
  for (let vertex = 0; vertex < count; vertex++) {
    const along = (shape.positions[3 * vertex + 1] + 0.45) / BONE_LENGTH;
    const t = along % 1;
    const spline = [(1 - t) ** 3, 3 * t ** 3 - 6 * t ** 2 + 4, -3 * t ** 3 + 3 * t ** 2 + 3 * t + 1, t ** 3];
    spline.forEach((weight, i) => {
      shape.bones[4 * vertex + i] = Math.min(BONES - 1, Math.max(0, Math.floor(along) + i - 1));
      shape.weights[4 * vertex + i] = weight / 6;
    });
  }
  return shape;
}

export const bendOf = (frame: number, figureIndex: number, bone: number) =>
  0.05 * Math.sin(frame / 10 + figureIndex + bone / 5);
