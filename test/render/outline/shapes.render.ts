import { Camera, MeshBuilder, Scene, Vector3 } from "@babylonjs/core";
import { pixelTest } from "../support/pixelTest.js";
import { expectEvenLine, moved, paint, turned } from "./kit.js";

const scaled = (mesh, x, y, z) => Object.assign(mesh, { scaling: new Vector3(x, y, z) });
const sphere = () => MeshBuilder.CreateSphere("sphere", { diameter: 2, segments: 24 });
const cube = () => MeshBuilder.CreateBox("cube", { size: 1.5 });

function orthographic(camera: Camera, halfWidth, halfHeight) {
  const bounds = { orthoLeft: -halfWidth, orthoRight: halfWidth, orthoBottom: -halfHeight, orthoTop: halfHeight };
  Object.assign(camera, { mode: Camera.ORTHOGRAPHIC_CAMERA, ...bounds });
}

const CASES: Record<string, (scene: Scene, camera) => unknown> = {
  sphere,
  "turned cube": () => turned(cube()),
  "cube face on": cube,
  cylinder: () => turned(MeshBuilder.CreateCylinder("cylinder", { height: 1.8, diameter: 1.2 })),
  cone: () => turned(MeshBuilder.CreateCylinder("cone", { height: 1.8, diameterTop: 0, diameterBottom: 1.5 })),
  tetrahedron: () => turned(MeshBuilder.CreatePolyhedron("tetrahedron", { type: 0, size: 0.7 })),
  "faceted ball": () => turned(MeshBuilder.CreateIcoSphere("ball", { subdivisions: 1, flat: true })),
  "thin slab": () => turned(MeshBuilder.CreateBox("slab", { width: 2, height: 1.5, depth: 0.01 })),
  plane: () => turned(MeshBuilder.CreatePlane("plane", { size: 1.8 })),
  "sphere scaled (4, 0.5, 1)": (_, camera) => ((camera.radius = 11), turned(scaled(sphere(), 4, 0.5, 1))),
  "cube scaled (4, 0.5, 1)": (_, camera) => ((camera.radius = 9), turned(scaled(cube(), 4, 0.5, 1))),
  "cube scaled 0.01": (_, camera) => (
    Object.assign(camera, { radius: 0.04, minZ: 0.001 }),
    turned(scaled(cube(), 0.01, 0.01, 0.01))
  ),
  "mirrored cube": () => turned(scaled(cube(), -1, 1, 1)),
  "mirrored sphere": () => scaled(sphere(), -1, 1, 1),
  "right-handed": (scene) => ((scene.useRightHandedSystem = true), turned(MeshBuilder.CreateCylinder("cylinder"))),
  "orthographic cube": (_, camera) => (orthographic(camera, 2, 2), turned(cube())),
  "orthographic cube face on": (_, camera) => (orthographic(camera, 2, 2), cube()),
  "orthographic, stretched": (_, camera) => (orthographic(camera, 4, 1.5), sphere()),
  near: (_, camera) => (Object.assign(camera, { radius: 1.5, fov: 1.7 }), sphere()),
  far: (_, camera) => ((camera.radius = 40), turned(cube())),
  "sphere at the edge of a wide canvas": (scene) => (scene.getEngine().setSize(800, 160), moved(sphere(), 5.5, 0, 0)),
  "cube at the edge of a wide canvas": (scene) => (
    scene.getEngine().setSize(800, 160),
    moved(turned(cube()), 5.5, 0, 0)
  ),
  "floor that passes the near plane": () =>
    moved(MeshBuilder.CreateGround("floor", { width: 1, height: 12 }), 0, -1, 0),
  "beam that passes the near plane": () => moved(MeshBuilder.CreateBox("beam", { size: 0.5, depth: 12 }), 0.9, -0.9, 0),
};

// A width map with no vertex colours to read changes nothing, but takes the material path.
const PATHS = { batched: {}, material: { widthMap: true } };

for (const [path, options] of Object.entries(PATHS)) {
  for (const [name, build] of Object.entries(CASES)) {
    pixelTest(`the ${path} line is even and unbroken: ${name}`, async (stage) => {
      const { scene, camera } = stage.scene({ width: 192 });
      paint(build(scene, camera));
      await expectEvenLine(stage, scene, { label: name }, options);
    });
  }
}
