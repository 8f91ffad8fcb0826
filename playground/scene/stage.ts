import {
  type AbstractEngine,
  type AbstractMesh,
  ArcRotateCamera,
  Color3,
  Color4,
  DirectionalLight,
  HemisphericLight,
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
}

/** A scene with a camera, a sun that casts shadows and a sky light, ready for a subject. */
export class Stage {
  readonly scene: Scene;
  readonly camera: ArcRotateCamera;
  readonly sun: DirectionalLight;
  private readonly shadows: ShadowGenerator;

  constructor(engine: AbstractEngine) {
    const scene = (this.scene = new Scene(engine));
    scene.clearColor = Color4.FromHexString("#fbf3e4ff");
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

  /** Frames and lights the meshes, whatever their units, and lets them cast and receive shadows. */
  present(meshes: AbstractMesh[], { alpha = 1.9, distance = 1.85 }: View = {}): void {
    const solids = meshes.filter((mesh) => mesh.getTotalVertices() > 0);
    for (const mesh of solids) {
      mesh.refreshBoundingInfo({ applySkeleton: true, applyMorph: true });
      if (!mesh.isAnInstance) mesh.receiveShadows = true;
      this.shadows.addShadowCaster(mesh, false);
    }
    const { min, max } = this.scene.getWorldExtends((mesh) => mesh.getTotalVertices() > 0);
    const size = Vector3.Distance(min, max);
    const { camera } = this;
    camera.setTarget(Vector3.Center(min, max).addInPlaceFromFloats(0, -0.03 * size, 0));
    camera.alpha = alpha;
    camera.beta = 1.22;
    camera.radius = (distance * size) / Math.min(1, this.scene.getEngine().getAspectRatio(camera) / 1.2);
    camera.lowerRadiusLimit = size / 10;
    camera.upperRadiusLimit = size * 20;
    camera.minZ = size / 50;
    camera.maxZ = size * 50;
    camera.panningSensibility = 5000 / size;
    // The sun shines over the viewer's left shoulder.
    this.sun.direction = new Vector3(-Math.cos(alpha - 1.05), -0.95, -Math.sin(alpha - 1.05));
    this.shadows.normalBias = size / 600;
  }
}
