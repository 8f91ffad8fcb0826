import { type AbstractEngine, ImportMeshAsync, Mesh, Scene, VertexData } from "@babylonjs/core";
import "@babylonjs/loaders";
import { fromVertexData } from "./shapes.js";

/** Each model as one static shape, a unit across and centred. */
export async function loadProps(engine: AbstractEngine, urls: string[]) {
  const props = [];
  for (const url of urls) {
    const scene = new Scene(engine);
    const { meshes } = await ImportMeshAsync(url, scene, url.endsWith(".vrm") ? { pluginExtension: ".glb" } : {});
    const parts = meshes
      .filter((mesh) => mesh instanceof Mesh && mesh.getTotalVertices() > 0)
      .map((mesh) => {
        const part = Object.assign(new VertexData(), {
          positions: [...mesh.getVerticesData("position")],
          indices: [...(mesh.isUnIndexed ? Array(mesh.getTotalVertices()).keys() : mesh.getIndices())],
        });
        const isReversed = (mesh.material?.sideOrientation ?? mesh.sideOrientation) === 0;
        if (isReversed) part.indices.reverse();
        return part.transform(mesh.computeWorldMatrix(true));
      });
    const whole = parts[0].merge(parts.slice(1), true);
    const { min, max } = scene.getWorldExtends((mesh) => mesh.getTotalVertices() > 0);
    const [centre, size] = [min.add(max).scale(0.5).asArray(), Math.max(...max.subtract(min).asArray())];
    whole.positions = Array.from(whole.positions, (value, i) => (value - centre[i % 3]) / size);
    VertexData.ComputeNormals(whole.positions, whole.indices, (whole.normals = []));
    props.push(fromVertexData(whole));
    scene.dispose();
  }
  return props;
}
