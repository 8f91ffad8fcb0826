import {
  type AbstractEngine,
  type AbstractMesh,
  ArcRotateCamera,
  Color3,
  Color4,
  DirectionalLight,
  HemisphericLight,
  type Material,
  MultiMaterial,
  Scene,
  ShadowGenerator,
  Vector3,
} from "@babylonjs/core";

/** Where a subject is seen from. By default, from the front of a glTF model, and far enough for any shape to fit. */
export interface View {
  /** The camera's angle round the vertical axis. */
  alpha?: number;
  /** The camera's distance, in diagonals of the subject's box. */
  distance?: number;
  /** The canvas's width over its height, under which the camera backs away. */
  aspect?: number;
}

/** Where the sun stands, in degrees: round from the first viewpoint towards its right, and up from the horizon. */
export interface Sun {
  turn: number;
  height: number;
}

/** A camera angle that shows a glTF model from the front, a little to one side. */
export const GLTF_FRONT = 1.9;

/** Over the viewer's left shoulder. */
export const FIRST_SUN: Sun = { turn: -60, height: 44 };

/** Puts something on a stage, and presents it. */
export type Subject = (stage: Stage) => void | Promise<void>;

/** A scene with a camera, a sun that casts shadows and a sky light, ready for a subject. */
export class Stage {
  readonly scene: Scene;
  readonly camera: ArcRotateCamera;
  /** The subject's meshes that have vertices. */
  meshes: AbstractMesh[] = [];
  /** The diagonal of the subject's box. */
  size = 1;
  private readonly sun: DirectionalLight;
  private readonly shadows: ShadowGenerator;
  private front = 0;

  constructor(engine: AbstractEngine) {
    const scene = (this.scene = new Scene(engine));
    scene.clearColor = Color4.FromHexString("#fbf3e4ff");
    scene.skipPointerMovePicking = true;
    this.camera = new ArcRotateCamera("camera", 0, 0, 1, Vector3.Zero(), scene);
    this.camera.fov = 0.55;
    this.camera.wheelDeltaPercentage = this.camera.pinchDeltaPercentage = 0.01;

    this.sun = new DirectionalLight("sun", Vector3.Down(), scene);
    this.sun.autoCalcShadowZBounds = true;
    const sky = new HemisphericLight("sky", Vector3.Up(), scene);
    sky.intensity = 0.3;
    sky.groundColor = new Color3(0.5, 0.45, 0.6);

    this.shadows = new ShadowGenerator(2048, this.sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.bias = 0.004;
  }

  /** The materials that the subject wears. */
  get materials(): Material[] {
    const worn = this.meshes.flatMap(({ material }) =>
      material instanceof MultiMaterial ? material.subMaterials : material,
    );
    return [...new Set(worn)].filter((material) => material !== null);
  }

  /** Frames and lights the meshes, whatever their units, and lets them cast and receive shadows. */
  present(meshes: AbstractMesh[], { alpha = GLTF_FRONT, distance = 1.85, aspect = 0.9 }: View = {}): void {
    this.meshes = meshes.filter((mesh) => mesh.getTotalVertices() > 0);
    for (const mesh of this.meshes) {
      if (!mesh.isAnInstance) mesh.receiveShadows = true;
      this.shadows.addShadowCaster(mesh, false);
    }
    this.followPose();
    const { min, max } = this.scene.getWorldExtends((mesh) => mesh.getTotalVertices() > 0);
    const size = (this.size = Vector3.Distance(min, max));
    const { camera } = this;
    camera.setTarget(Vector3.Center(min, max).addInPlaceFromFloats(0, -0.03 * size, 0));
    camera.alpha = this.front = alpha;
    camera.beta = 1.22;
    camera.radius = (distance * size) / Math.min(1, this.scene.getEngine().getAspectRatio(camera) / aspect);
    camera.lowerRadiusLimit = size / 10;
    camera.upperRadiusLimit = size * 20;
    camera.minZ = size / 50;
    camera.maxZ = size * 50;
    camera.panningSensibility = 5000 / size;
    this.shadows.normalBias = size / 600;
    this.placeSun(FIRST_SUN);
  }

  placeSun({ turn, height }: Sun): void {
    const [round, up] = [this.front + (turn * Math.PI) / 180, (height * Math.PI) / 180];
    this.sun.direction = new Vector3(-Math.cos(round) * Math.cos(up), -Math.sin(up), -Math.sin(round) * Math.cos(up));
  }

  /** Takes the viewpoint of another stage. */
  lookAs({ camera: { target, alpha, beta, radius } }: Stage): void {
    this.camera.target.copyFrom(target);
    Object.assign(this.camera, { alpha, beta, radius });
  }

  /** The material at a point of the canvas, in CSS pixels. */
  materialAt(x: number, y: number): Material | undefined {
    this.followPose();
    const { pickedMesh, subMeshId } = this.scene.pick(x, y, (mesh) => mesh.isVisible && mesh.isEnabled());
    return pickedMesh?.subMeshes[subMeshId]?.getMaterial() ?? undefined;
  }

  private followPose(): void {
    for (const mesh of this.meshes) {
      if (mesh.skeleton || mesh.morphTargetManager) mesh.refreshBoundingInfo({ applySkeleton: true, applyMorph: true });
    }
  }
}
