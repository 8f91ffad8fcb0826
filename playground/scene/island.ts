import {
  Color3,
  CreateBox,
  CreateCylinder,
  CreateIcoSphere,
  CreatePolyhedron,
  CreateSphere,
  CreateTorusKnot,
  type Mesh,
  PBRMaterial,
  type Scene,
  StandardMaterial,
  TransformNode,
} from "@babylonjs/core";
import { createToonNodeMaterial } from "babylon-toon";
import { createFigure } from "./figure.js";
import type { Subject } from "./stage.js";

function createIsland(scene: Scene): TransformNode {
  const island = new TransformNode("island", scene);

  const paint = (name: string, color: string) => {
    const material = new StandardMaterial(name, scene);
    material.diffuseColor = Color3.FromHexString(color);
    material.specularColor.setAll(0.2);
    return material;
  };
  const gold = new PBRMaterial("gold", scene);
  gold.albedoColor = Color3.FromHexString("#ffc93c").toLinearSpace();
  gold.metallic = 0.3;
  gold.roughness = 0.4;
  const [grass, soil, wood, stone, leaves, pine, berry, cream] = Object.entries({
    grass: "#9fd66b",
    soil: "#c98d5e",
    wood: "#a9714b",
    stone: "#c3c2d8",
    leaves: "#ff9fb8",
    pine: "#3fae86",
    berry: "#ee5a5a",
    cream: "#fff1dc",
  }).map(([name, color]) => paint(name, color));

  const place = (mesh: Mesh, material: Mesh["material"], x: number, y: number, z: number, turn = 0) => {
    mesh.material = material;
    mesh.position.set(x, y, z);
    mesh.rotation.y = turn;
    mesh.parent = island;
    return mesh;
  };
  const cone = (name: string, height: number, diameterBottom: number, diameterTop: number, tessellation = 48) =>
    CreateCylinder(name, { height, diameterBottom, diameterTop, tessellation }, scene);
  const ball = (name: string, diameter: number) => CreateSphere(name, { diameter, segments: 24 }, scene);

  place(cone("lawn", 0.22, 7, 7, 96), grass, 0, -0.11, 0);
  place(cone("soil", 0.55, 5.8, 6.7, 14).convertToFlatShadedMesh(), soil, 0, -0.495, 0);

  place(cone("cherry trunk", 1.5, 0.42, 0.26), wood, 1.75, 0.75, 1.6);
  place(ball("cherry crown", 1.7), leaves, 1.75, 2.1, 1.6);
  place(ball("cherry crown", 1.1), leaves, 2.5, 1.7, 1.4);
  place(ball("cherry crown", 1), leaves, 1.05, 1.7, 1.75);

  place(cone("pine trunk", 0.6, 0.3, 0.3), wood, -1.6, 0.3, 2);
  for (const tier of [0, 1, 2]) place(cone("pine", 1.2, 1.8 - tier * 0.42, 0), pine, -1.6, 1.1 + tier * 0.62, 2);

  place(CreateBox("plinth", { size: 0.8, height: 0.6 }, scene), stone, -2.3, 0.3, -0.2, 0.5);
  const knot = CreateTorusKnot("knot", { radius: 0.33, tube: 0.115, radialSegments: 128, tubularSegments: 20 }, scene);
  place(knot, gold, -2.3, 1.18, -0.2, 0.2);

  for (const [x, z, size] of [
    [2.1, -0.9, 1],
    [1.6, -1.65, 0.6],
  ]) {
    place(cone("stalk", 0.5 * size, 0.36 * size, 0.26 * size), cream, x, 0.25 * size, z);
    place(ball("cap", size), berry, x, 0.62 * size, z).scaling.y = 0.58;
  }

  place(CreateIcoSphere("boulder", { radius: 0.42, subdivisions: 1 }, scene), stone, -1.3, 0.2, -1.9, 0.4);
  place(CreatePolyhedron("pebble", { type: 2, size: 0.17 }, scene), stone, -0.7, 0.1, -2.35, 1);

  // A graph carries its own shading, so a look only gives it a line.
  const glaze = createToonNodeMaterial("glaze", scene, {
    color: "#6cc4ff",
    shade: { color: "#8f86e0" },
    specular: true,
    hatching: { pattern: "dots", color: "#2c3f8f" },
  });
  place(ball("marble", 0.8), glaze, 0.85, 0.4, -2.65);

  const figure = createFigure(scene);
  place(figure, figure.material, 0, 0, -0.5, -0.15);
  return island;
}

/** The built-in scene: smooth and hard-edged shapes round a skinned figure, on Standard, PBR and node materials. */
export const islandSubject: Subject = (stage) =>
  stage.present(createIsland(stage.scene).getChildMeshes(), { alpha: -1.45, distance: 1.2, aspect: 1.2 });
