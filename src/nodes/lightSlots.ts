import type { Light } from "@babylonjs/core/Lights/light.js";
import type { Effect } from "@babylonjs/core/Materials/effect.js";
import { MaterialDefines } from "@babylonjs/core/Materials/materialDefines.js";
import {
  BindLight,
  PrepareDefinesForLights,
  PrepareUniformsAndSamplersForLight,
} from "@babylonjs/core/Materials/materialHelper.functions.js";
import type { NodeMaterial, NodeMaterialDefines } from "@babylonjs/core/Materials/Node/nodeMaterial.js";
import type { NodeMaterialBuildState } from "@babylonjs/core/Materials/Node/nodeMaterialBuildState.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { WGSL } from "../engine/dialect.js";
import { fitDefines } from "../shading/defines.js";
import { numbered } from "./surfaceCode.js";

/**
 * The numbered places in a shader through which one block reads lights: `count` of them, from `first`. The material
 * calls its methods as it does a block's.
 */
export class LightSlots {
  // Babylon numbers lights from 0, so it fills these, and they are copied.
  private readonly defines = new MaterialDefines();

  constructor(
    readonly first: number,
    readonly count: number,
    readonly only: Light | null,
    private readonly shading: { readonly id: number },
  ) {}

  initializeDefines(): void {}

  prepareDefines(defines: NodeMaterialDefines, material: NodeMaterial, mesh?: AbstractMesh): void {
    if (!mesh || !defines.isDirty) return;
    // Babylon's TransformBlock bends the normals of stretched thin instances.
    if (mesh.hasThinInstances) defines.setValue("NONUNIFORMSCALING", true);
    const lights = mesh.lightSources.filter((light) => light === (this.only ?? light));
    const litMesh: AbstractMesh = Object.create(mesh, { lightSources: { value: lights } });
    PrepareDefinesForLights(mesh.getScene(), litMesh, this.defines, false, this.count);
    fitDefines(material, this.defines);
    if (this.only) this.defines.TOON_ENVIRONMENT = false;
    for (const [name, value] of Object.entries(this.defines)) {
      if (name[0] === "_") continue;
      if (name.startsWith("TOON")) defines.setValue(numbered(name, this.shading.id), value);
      else if (/\d$/.test(name))
        defines.setValue(
          name.replace(/\d+$/, (i) => `${this.first + Number(i)}`),
          value,
        );
      // The others, such as SHADOWS, serve every block of the material.
      else if (value) defines.setValue(name, value);
    }
  }

  updateUniformsAndSamples(
    { uniforms, samplers, shaderLanguage }: NodeMaterialBuildState,
    _material: NodeMaterial,
    defines: NodeMaterialDefines,
    buffers: string[],
  ): void {
    const [newUniforms, newSamplers, newBuffers]: string[][] = [
      [],
      ["areaLightsLTC1Sampler", "areaLightsLTC2Sampler"],
      [],
    ];
    // From 0, because a LightBlock with one light does not list its own, and WebGPU then cannot draw.
    for (let i = 0; i < this.first + this.count; i++) {
      if (!defines[`LIGHT${i}`]) continue;
      // Earlier releases of Babylon neither take nor need the last argument.
      (PrepareUniformsAndSamplersForLight as (...parameters: unknown[]) => void)(
        i,
        newUniforms,
        newSamplers,
        defines[`PROJECTEDLIGHTTEXTURE${i}`],
        newBuffers,
        false,
        defines[`IESLIGHTTEXTURE${i}`],
        defines[`CLUSTLIGHT${i}`],
        defines[`RECTAREALIGHTEMISSIONTEXTURE${i}`],
        shaderLanguage === WGSL,
        defines[`SHADOWCSMUBO${i}`],
      );
    }
    addNew(uniforms, newUniforms);
    addNew(samplers, newSamplers);
    addNew(buffers, newBuffers);
  }

  bind(effect: Effect, _material: NodeMaterial, mesh?: AbstractMesh): void {
    if (!mesh) return;
    const { lightSources: lights } = mesh;
    for (let i = 0, used = 0; i < lights.length && used < this.count; i++) {
      if (this.only && lights[i] !== this.only) continue;
      BindLight(lights[i], this.first + used++, mesh.getScene(), effect, true, mesh.receiveShadows);
    }
  }
}

const addNew = (list: string[], names: string[]): number => list.push(...names.filter((name) => !list.includes(name)));
