import { RegisterColorCurves } from "@babylonjs/core/Materials/colorCurves.pure.js";
import { ColorSplitterBlock } from "@babylonjs/core/Materials/Node/Blocks/colorSplitterBlock.pure.js";
import { ClipPlanesBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/clipPlanesBlock.pure.js";
import { FogBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/fogBlock.pure.js";
import { TextureBlock } from "@babylonjs/core/Materials/Node/Blocks/Dual/textureBlock.pure.js";
import { FragmentOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/fragmentOutputBlock.pure.js";
import { ImageProcessingBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/imageProcessingBlock.pure.js";
import { PerturbNormalBlock } from "@babylonjs/core/Materials/Node/Blocks/Fragment/perturbNormalBlock.pure.js";
import { InputBlock } from "@babylonjs/core/Materials/Node/Blocks/Input/inputBlock.pure.js";
import { MultiplyBlock } from "@babylonjs/core/Materials/Node/Blocks/multiplyBlock.pure.js";
import { NormalizeBlock } from "@babylonjs/core/Materials/Node/Blocks/normalizeBlock.pure.js";
import { TransformBlock } from "@babylonjs/core/Materials/Node/Blocks/transformBlock.pure.js";
import { BonesBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/bonesBlock.pure.js";
import { InstancesBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/instancesBlock.pure.js";
import { MorphTargetsBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/morphTargetsBlock.pure.js";
import { VertexOutputBlock } from "@babylonjs/core/Materials/Node/Blocks/Vertex/vertexOutputBlock.pure.js";
import { NodeMaterialBlockTargets } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialBlockTargets.js";
import { NodeMaterialSystemValues } from "@babylonjs/core/Materials/Node/Enums/nodeMaterialSystemValues.js";
import { NodeMaterial, RegisterNodeMaterial } from "@babylonjs/core/Materials/Node/nodeMaterial.pure.js";
import type { NodeMaterialBlock } from "@babylonjs/core/Materials/Node/nodeMaterialBlock.js";
import type { NodeMaterialConnectionPoint } from "@babylonjs/core/Materials/Node/nodeMaterialBlockConnectionPoint.js";
import { RegisterTexture, type Texture } from "@babylonjs/core/Materials/Textures/texture.pure.js";
import { Color4, RegisterMathColor } from "@babylonjs/core/Maths/math.color.pure.js";
import { RegisterMathVector, Vector2, Vector4 } from "@babylonjs/core/Maths/math.vector.pure.js";
import { RegisterClass } from "@babylonjs/core/Misc/typeStore.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { GLSL, WGSL } from "../engine/dialect.js";
import { allowEarlyRebuild } from "../engine/nodeInternals.js";
import { group, type Inputs } from "../options/group.js";
import { type PresetName, readWithPreset } from "../options/presets.js";
import { texture, TextureSlot, type TextureSource } from "../options/texture.js";
import { color } from "../options/values.js";
import { registerNodeBlocks } from "./register.js";
import { type LightFields, lightKind, ToonLightBlock } from "./toonLightBlock.js";

const surfaceFields = {
  color: /*#__PURE__*/ color({ default: "#ffffff", help: 'The value of the input block "baseColor".' }),
  texture: /*#__PURE__*/ texture({ help: 'The texture of the block "baseTexture".' }),
  normalMap: /*#__PURE__*/ texture({ help: 'The texture of the block "normalMap".' }),
};

/** The options of `ToonLightBlock`, over a preset if one is named, and the surface's colour, texture and normal map. */
export type ToonNodeMaterialOptions = Inputs<LightFields & typeof surfaceFields> & {
  readonly preset?: PresetName;
};

// A TextureBlock without a texture reads black. These single texels are URLs, so that they are saved with the graph.
const WHITE =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC";
const FLAT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGNoaPgPAAODAgAApfuJAAAAAElFTkSuQmCC";

function connect<Block extends NodeMaterialBlock>(
  block: Block,
  sources: Record<string, NodeMaterialConnectionPoint>,
): Block {
  for (const [name, source] of Object.entries(sources)) source.connectTo(block.getInputByName(name)!);
  return block;
}

/** Builds a NodeMaterial round a `ToonLightBlock`, in the engine's shader language. docs/node-blocks.md names its blocks. */
export function createToonNodeMaterial(
  name: string,
  scene: Scene,
  options: ToonNodeMaterialOptions = {},
): NodeMaterial {
  const fields = { ...(lightKind().parameters.fields as LightFields), ...surfaceFields };
  const { color, texture, normalMap, ...shading } = readWithPreset(group({ help: "", fields }), options);
  // What `clone` and `Parse` need.
  RegisterNodeMaterial();
  RegisterColorCurves();
  RegisterTexture();
  RegisterMathColor();
  RegisterMathVector();
  registerNodeBlocks();
  const material = new NodeMaterial(name, scene, { shaderLanguage: scene.getEngine().isWebGPU ? WGSL : GLSL });

  const attribute = (name: string): NodeMaterialConnectionPoint => new InputBlock(name).setAsAttribute().output;
  // WebGPU has eight vertex buffers, so the attributes that the graph does not use are left out.
  const unused = (value: object): NodeMaterialConnectionPoint =>
    Object.assign(new InputBlock("unused"), { value, isConstant: true }).output;
  const morphs = connect(new MorphTargetsBlock("morphs"), {
    tangent: unused(Vector4.Zero()),
    uv2: unused(Vector2.Zero()),
    color: unused(new Color4()),
  });
  const { output: transform } = connect(new BonesBlock("bones"), {
    world: new InstancesBlock("instances").output,
    matricesIndicesExtra: attribute("matricesIndicesExtra"),
    matricesWeightsExtra: attribute("matricesWeightsExtra"),
  });
  const { output: worldPosition } = connect(new TransformBlock("worldPosition"), {
    vector: morphs.positionOutput,
    transform,
  });
  const normal = connect(new TransformBlock("worldNormal"), { vector: morphs.normalOutput, transform });
  normal.transformAsDirection = true;
  // Or a mesh's scale would change the strength of its normal map.
  const unit = connect(new NormalizeBlock("unitNormal"), { input: normal.output });
  unit.target = NodeMaterialBlockTargets.Vertex;
  const { output: vector } = connect(new TransformBlock("clipPosition"), {
    vector: worldPosition,
    transform: new InputBlock("viewProjection").setAsSystemValue(NodeMaterialSystemValues.ViewProjection).output,
  });

  const uv = morphs.uvOutput;
  const sample = (name: string, source: TextureSource): TextureBlock => {
    const slot = new TextureSlot(scene);
    material.onDisposeObservable.add(() => slot.dispose());
    return Object.assign(connect(new TextureBlock(name), { uv }), { texture: slot.get(source) as Texture });
  };
  const normals = sample("normalMap", normalMap ?? FLAT);
  // No byte is one half.
  if (!normalMap) normals.texture!.level = 127.5 / 128;
  const { output: worldNormal } = connect(new PerturbNormalBlock("perturbNormal"), {
    worldPosition,
    worldNormal: unit.output,
    uv,
    normalMapColor: normals.rgb,
  });
  // glTF's textures read as linear. The block writes its conversion only if it starts with such a texture.
  const image = Object.assign(sample("baseTexture", texture ?? WHITE), { convertToGammaSpace: true });
  if (!texture) image.texture!.gammaSpace = false;
  const { output: diffuseColor } = connect(new MultiplyBlock("albedo"), {
    left: Object.assign(new InputBlock("baseColor"), { value: color.clone(), visibleInInspector: true }).output,
    right: connect(new ColorSplitterBlock("texel"), { rgba: image.rgba }).rgbOut,
  });
  const light = connect(new ToonLightBlock("toonLight"), {
    worldPosition,
    worldNormal,
    diffuseColor,
    uv,
  });
  light.set(shading);
  const fog = connect(new FogBlock("fog"), { worldPosition, input: light.diffuseOutput });
  const { rgb } = connect(new ImageProcessingBlock("imageProcessing"), { color: fog.output });

  material.addOutputNode(connect(new VertexOutputBlock("vertexOutput"), { vector }));
  // A mirror cuts off what lies behind it with one.
  material.addOutputNode(connect(new ClipPlanesBlock("clipPlanes"), { worldPosition }));
  material.addOutputNode(connect(new FragmentOutputBlock("fragmentOutput"), { rgb }));
  allowEarlyRebuild(material);
  material.build();
  // Babylon clones a graph by the names of its classes.
  for (const block of material.attachedBlocks) RegisterClass(`BABYLON.${block.getClassName()}`, block.constructor);
  return material;
}
