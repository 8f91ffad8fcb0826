import { crate, figure, knot, pebble, type Shape } from "./shapes.js";

export interface Item {
  shape: Shape;
  position: [number, number, number];
  isMoving?: boolean;
}

/** A scene as data. The camera stands at `eye` and looks at the origin, with a vertical field of view of 0.8. */
export interface Plan {
  items: Item[];
  eye: [number, number, number];
  /** Draws the items, which share a shape, as instances of one mesh. three.js has only the thin kind. */
  instances?: "thin" | "meshes";
  /** How far the camera sways from side to side. */
  sway?: number;
}

/** Where the camera is along x. It sways once in 20 frames, so that every turn sees the same views. */
export const eyeAt = ({ eye, sway = 0 }: Plan, frame: number) => eye[0] + sway * Math.sin((frame * Math.PI) / 10);

/** A wall of items that fills a 16:9 picture. */
function wall(count: number, itemAt: (index: number) => Omit<Item, "position">): Plan {
  const columns = Math.ceil(Math.sqrt((count * 16) / 9));
  const rows = Math.ceil(count / columns);
  const items = Array.from({ length: count }, (_, i) => ({
    ...itemAt(i),
    position: [(i % columns) - (columns - 1) / 2, Math.floor(i / columns) - (rows - 1) / 2, 0] as Item["position"],
  }));
  return { items, eye: [0, 0, -1.22 * Math.max(rows, (columns * 9) / 16)] };
}

/** Items on the ground round a low camera, so that some are near, most are far and many are out of view. */
function field(count: number, spacing: number, shapeAt: (index: number) => Shape): Plan {
  const side = Math.ceil(Math.sqrt(count));
  const items = Array.from({ length: count }, (_, i) => ({
    shape: shapeAt(i),
    position: [((i % side) - side / 2) * spacing, 0, (Math.floor(i / side) - side / 2) * spacing] as Item["position"],
  }));
  return { items, eye: [0.3, 2.5, -7] };
}

const sharing =
  (shape: Shape, rest = {}) =>
  () => ({ shape, ...rest });

function shared() {
  const shape = pebble();
  return wall(2000, (i) => ({ shape, isMoving: i % 4 === 0 }));
}

/** @param props Shapes about one unit across for the level, in place of the built-in ones. */
export const scenesWith = (props: Shape[]): Record<string, () => Plan> => ({
  shared,
  distinct: () => wall(2000, (i) => ({ shape: pebble(i), isMoving: i % 4 === 0 })),
  characters: () => wall(300, sharing(figure())),
  dense: () => wall(50, sharing(knot())),
  "dense, distinct": () => wall(50, (i) => ({ shape: knot(i) })),
  "moving camera": () => ({ ...shared(), sway: 1 }),
  "close-up": () => wall(1, sharing(figure(100, 150))),
  level() {
    const shapes = props.length > 0 ? props : [crate(), pebble(), { ...figure(), bones: undefined }];
    return { ...field(1600, 1.6, (i) => shapes[(i * 7) % shapes.length]), sway: 1 };
  },
  instances: () => ({ ...wall(10_000, sharing(pebble())), instances: "meshes", sway: 1 }),
  "thin pebbles": () => ({ ...wall(50_000, sharing(pebble())), instances: "thin" }),
  "thin crates"() {
    const shape = crate();
    return { ...field(50_000, 1, () => shape), instances: "thin" };
  },
  ten: () => wall(10, (i) => ({ shape: i % 2 ? crate() : pebble(i) })),
});
