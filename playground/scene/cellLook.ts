import {
  type AbstractMesh,
  Color3,
  type Material,
  MultiMaterial,
  PBRMaterial,
  StandardMaterial,
  VertexData,
} from "@babylonjs/core";
import { CellMaterial } from "@babylonjs/materials/cell/cellMaterial.js";
import { OutlineRenderer } from "babylon-toon";
import type { Stage, Subject } from "./stage.js";

function toCell(material: Material): Material {
  if (!(material instanceof StandardMaterial || material instanceof PBRMaterial)) return material;
  const cell = new CellMaterial(material.name, material.getScene());
  const isPbr = material instanceof PBRMaterial;
  cell.diffuseColor = isPbr ? material.albedoColor.toGammaSpace() : material.diffuseColor;
  cell.diffuseTexture = (isPbr ? material.albedoTexture : material.diffuseTexture)!;
  cell.computeHighLevel = true;
  cell.alpha = material.alpha;
  cell.backFaceCulling = material.backFaceCulling;
  return cell;
}

const LINE_PIXELS = 2;

/** Babylon's outline needs normals, and voids the frame in WebGPU without them. */
function addNormals(mesh: AbstractMesh): void {
  const normals: number[] = [];
  const useRightHandedSystem = mesh.getWorldMatrix().determinant() < 0;
  VertexData.ComputeNormals(mesh.getVerticesData("position"), mesh.getIndices(), normals, { useRightHandedSystem });
  mesh.setVerticesData("normal", normals);
}

function applyCellLook({ scene, camera, meshes, materials }: Stage): void {
  // An MToon model arrives with lines.
  OutlineRenderer.for(scene).isEnabled = false;
  const cells = new Map(materials.map((material) => [material, toCell(material)]));
  const swap = (material: Material | null) => (material && cells.get(material)) ?? material;
  const pixel = (camera.radius * camera.fov) / scene.getEngine().getRenderingCanvas()!.clientHeight;
  for (const mesh of meshes) {
    if (mesh.isAnInstance) continue;
    if (mesh.material instanceof MultiMaterial) mesh.material.subMaterials = mesh.material.subMaterials.map(swap);
    else mesh.material = swap(mesh.material);
    if (!mesh.isVerticesDataPresent("normal")) addNormals(mesh);
    mesh.renderOutline = true;
    mesh.outlineColor = Color3.Black();
    mesh.outlineWidth = (LINE_PIXELS * pixel) / Math.abs(mesh.absoluteScaling.x);
  }
}

/** The subject in the toon look that Babylon has built in, at its best: `CellMaterial` and `renderOutline`. */
export const withCellLook =
  (subject: Subject): Subject =>
  async (stage) => {
    // CellMaterial would show the texels of an sRGB buffer too dark.
    stage.scene.getEngine().getCaps().supportSRGBBuffers = false;
    await subject(stage);
    applyCellLook(stage);
  };
