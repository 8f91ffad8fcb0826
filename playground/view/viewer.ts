import { Observable } from "@babylonjs/core";
import { Design } from "../design/design.js";
import { withCellLook } from "../scene/cellLook.js";
import { FIRST_SUN, type Stage, type Subject, type Sun } from "../scene/stage.js";
import { Looks } from "./looks.js";
import { type Backend, type FrameCost, Pane, type Pose } from "./pane.js";

/** What the left side of the split shows. */
export type Rival = "none" | "original" | "cell";

/** The choices that take new engines. */
export interface Setup {
  subject: Subject;
  backend: Backend;
  rival: Rival;
}

/** Draws a subject under a design, with a rival beside it if asked. While paused, it draws only after a change. */
export class Viewer {
  readonly onFrame = new Observable<{ toon: FrameCost; rival?: FrameCost; intervalMs?: number }>();
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  private toon?: Pane;
  private rival?: Pane;
  private looks?: Looks;
  private design = new Design();
  private sun = FIRST_SUN;
  private pose: Pose = { clip: 0, seconds: 0 };
  private framesOwed = 0;
  private changes = Promise.resolve();
  private pendingChanges = 0;

  constructor(
    private readonly element: HTMLElement,
    public setup: Setup,
  ) {
    new ResizeObserver(() => {
      for (const pane of [this.toon, this.rival]) pane?.engine.resize();
      this.redraw();
    }).observe(element);
  }

  get stage(): Stage | undefined {
    return this.toon?.stage;
  }

  /** Changes run in turn. One that fails leaves the view as it was. */
  change(change: Partial<Setup>): Promise<void> {
    this.pendingChanges++;
    this.redraw();
    const done = this.changes
      .then(() => this.rebuild({ ...this.setup, ...change }))
      .finally(() => this.pendingChanges--);
    this.changes = done.catch(() => this.redraw());
    return done;
  }

  show(design: Design): void {
    this.looks?.show(design);
    this.design = design;
    this.redraw();
  }

  placeSun(sun: Sun): void {
    this.sun = sun;
    this.redraw();
  }

  playClip(clip: number): void {
    this.pose = { clip, seconds: 0 };
    this.redraw();
  }

  /** A PNG of the toon side, whole. */
  photograph(): Promise<Blob> {
    const { engine, canvas } = this.toon!;
    this.redraw();
    // A canvas keeps its picture only until the task that drew it ends.
    return new Promise((resolve) => engine.onEndFrameObservable.addOnce(() => canvas.toBlob((png) => resolve(png!))));
  }

  private redraw(): void {
    // The first frame can start more work, such as the shaders of the shadow map.
    this.framesOwed = 2;
    this.element.ariaBusy = "true";
  }

  private async rebuild(setup: Setup): Promise<void> {
    const { subject, backend } = setup;
    const isSameSubject = subject === this.setup.subject;
    const kept = isSameSubject && backend === this.setup.backend ? this.toon : undefined;
    const toon = kept ?? (await Pane.create(this.element, backend, subject));
    try {
      const rivalSubject = { none: undefined, original: subject, cell: withCellLook(subject) }[setup.rival];
      const rival = rivalSubject && (await Pane.create(this.element, backend, rivalSubject));
      this.rival?.dispose();
      this.rival = rival;
      Object.assign(rival?.canvas ?? {}, { className: "rival", tabIndex: -1 });
    } catch (error) {
      if (!kept) toon.dispose();
      throw error;
    }
    if (!isSameSubject) this.playClip(0);
    else if (this.toon) toon.stage.lookAs(this.toon.stage);
    if (!kept) this.swapTo(toon);
    this.setup = setup;
    this.redraw();
  }

  private swapTo(pane: Pane): void {
    this.toon?.dispose();
    this.toon = pane;
    pane.canvas.className = "toon";
    pane.canvas.ariaLabel = "The scene. Drag or use the arrow keys to turn it.";
    pane.stage.camera.attachControl();
    pane.stage.camera.onViewMatrixChangedObservable.add(() => this.redraw());
    this.looks = new Looks(pane.stage);
    this.looks.show(this.design);
    pane.engine.runRenderLoop(() => this.tick(pane));
  }

  private tick(toon: Pane): void {
    const { rival, pose, isPlaying } = this;
    if (!isPlaying && this.framesOwed === 0) {
      toon.stage.camera.update();
      toon.stage.camera.getViewMatrix();
      return;
    }
    const intervalMs = isPlaying ? toon.engine.getDeltaTime() : undefined;
    pose.seconds += (intervalMs ?? 0) / 1000;
    const stages = rival ? [toon.stage, rival.stage] : [toon.stage];
    for (const stage of stages) stage.placeSun(this.sun);
    if (this.framesOwed > 0 && stages.every(({ scene }) => scene.isReady())) this.framesOwed--;
    const toonCost = toon.draw(pose);
    rival?.stage.lookAs(toon.stage);
    rival?.engine.beginFrame();
    const rivalCost = rival?.draw(pose);
    rival?.engine.endFrame();
    this.onFrame.notifyObservers({ toon: toonCost, rival: rivalCost, intervalMs });
    if (this.framesOwed === 0 && this.pendingChanges === 0) this.element.ariaBusy = "false";
  }
}
