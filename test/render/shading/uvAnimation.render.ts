import { Color3, CreatePlane, HemisphericLight, OpenPBRMaterial, Vector3 } from "@babylonjs/core";
import { createToonNodeMaterial, ToonMaterialPlugin } from "../../../src/index.js";
import { shootAfter } from "../mtoon/rig.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { materialOf, textureOf } from "./ball.js";

// The formula is held in the MToon tests, on PBRMaterial.
pixelTest("UV animation scrolls the base map of other materials, and a graph's shade map", async (stage) => {
  for (const kind of ["Standard", "OpenPBR", "graph"]) {
    const isGraph = kind === "graph";
    const { scene } = stage.scene({ width: 32 });
    new HemisphericLight("sky", new Vector3(0, 0, isGraph ? 1 : -1), scene);
    const texture = Object.assign(textureOf(scene, [Color3.Red(), Color3.Green()]), { wrapU: 1 });
    const plane = CreatePlane("plane", { size: 3 }, scene);
    const uvAnimation = { scrollU: 0.25 };
    if (isGraph) {
      const shade = { mode: "replace", color: "#ffffff", texture };
      plane.material = createToonNodeMaterial("graph", scene, { uvAnimation, shade });
    } else if (kind === "OpenPBR") {
      // Babylon would download this noise.
      OpenPBRMaterial._noiseTextures[scene.uniqueId] = textureOf(scene, [Color3.Gray()]);
      plane.material = Object.assign(new OpenPBRMaterial("open", scene), { baseColorTexture: texture });
    } else {
      plane.material = Object.assign(materialOf("Standard", Color3.White(), scene), { diffuseTexture: texture });
    }
    if (!isGraph) new ToonMaterialPlugin(plane.material, { uvAnimation });
    const isRed = (picture) => [8, 24].map((x) => picture.at(x, 16)[0] > picture.at(x, 16)[1]);

    expect(isRed(await shootAfter(stage, scene, 0)), kind).to.eql([true, false]);
    expect(isRed(await shootAfter(stage, scene, 2)), kind).to.eql([false, true]);
  }
});
