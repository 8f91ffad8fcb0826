import { ShaderStore } from "@babylonjs/core/Engines/shaderStore.js";
import { SpotLight } from "@babylonjs/core/Lights/spotLight.js";
import { OpenPBRMaterial } from "@babylonjs/core/Materials/PBR/openpbrMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";
import { createToonNodeMaterial, ToonMaterialPlugin } from "../../../src/index.js";
import { SHADOW_PATCHES } from "../../../src/shading/lightPatches.js";
import { box, createScene } from "../look/support.js";

const EVERY_PATCH = { inflate: 0.1, uvAnimation: true, exactSrgb: true };

afterEach(() => jest.restoreAllMocks());

/** The shaders that a material makes under one light, and the errors that the library logs on the way. */
async function compile(createMaterial) {
  const logged = jest.spyOn(Logger, "Error").mockImplementation(() => {});
  const scene = createScene();
  new SpotLight("spot", Vector3.Up(), Vector3.Down(), 1, 1, scene);
  const mesh = box(scene, "box", createMaterial(scene));
  const [subMesh] = mesh.subMeshes;
  for (let tries = 0; tries < 1000 && !subMesh.effect?.fragmentSourceCode; tries++) {
    mesh.isReady(true);
    scene.incrementRenderId();
    await new Promise((resume) => setTimeout(resume, 5));
  }
  return { effect: subMesh.effect, errors: logged.mock.calls.flat().filter((text) => /babylon-toon/.test(text)) };
}

describe.each([
  ["GLSL", 0],
  ["WGSL", 1],
])("in %s", (_, shaderLanguage) => {
  test.each([StandardMaterial, PBRMaterial, OpenPBRMaterial].map((type) => [type.prototype.getClassName(), type]))(
    "%s has every patch point",
    async (_, Type) => {
      const { effect, errors } = await compile((scene) => {
        const material = Object.assign(new Type("material", scene), { _shaderLanguage: shaderLanguage });
        new ToonMaterialPlugin(material, EVERY_PATCH);
        return material;
      });
      expect(errors).toEqual([]);
      expect(effect.fragmentSourceCode).toContain("toonAddLight(toonLightOf(");
      expect(effect.vertexSourceCode).toContain("toonInflate");
    },
  );

  test("the node blocks find theirs", async () => {
    const logged = jest.spyOn(Logger, "Error");
    const scene = createScene();
    jest.spyOn(scene.getEngine(), "isWebGPU", "get").mockReturnValue(shaderLanguage === 1);
    const material = createToonNodeMaterial("graph", scene);
    if (material.buildIsInProgress) await new Promise((resume) => material.onBuildObservable.addOnce(resume));
    expect([material.shaderLanguage, logged.mock.calls]).toEqual([shaderLanguage, []]);
    expect(material.compiledShaders).toMatch(/toon\w*AddLight\w*\(toon/i);
  });

  // A pattern may miss in silence, since not every shader has its text.
  test.each(SHADOW_PATCHES.map(([pattern]) => pattern))("the shadow code matches %p", (pattern) => {
    const { lightFragment, shadowsFragmentFunctions } = ShaderStore.GetIncludesShadersStore(shaderLanguage);
    expect((lightFragment + shadowsFragmentFunctions).replaceAll("{X}", "0").search(pattern)).toBeGreaterThan(0);
  });
});
