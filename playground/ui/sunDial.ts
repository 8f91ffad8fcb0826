import { FIRST_SUN, type Sun } from "../scene/stage.js";

const DEGREE = Math.PI / 180;
const KEY_STEPS: Record<string, Sun> = {
  ArrowLeft: { turn: -10, height: 0 },
  ArrowRight: { turn: 10, height: 0 },
  ArrowUp: { turn: 0, height: 5 },
  ArrowDown: { turn: 0, height: -5 },
};

/** Makes an element the sky seen from above, with the viewer at the bottom. Drag the sun, or use the arrow keys. */
export function createSunDial(dial: HTMLElement, onMove: (sun: Sun) => void): void {
  let sun: Sun;

  function moveTo(turn: number, height: number): void {
    sun = { turn: ((Math.round(turn) + 540) % 360) - 180, height: Math.round(Math.min(89, Math.max(0, height))) };
    const reach = 1 - sun.height / 90;
    dial.style.setProperty("--x", String(reach * Math.sin(sun.turn * DEGREE)));
    dial.style.setProperty("--y", String(reach * Math.cos(sun.turn * DEGREE)));
    dial.ariaValueNow = String(sun.turn);
    dial.ariaValueText = `${sun.turn}° round, ${sun.height}° high`;
    onMove(sun);
  }

  function follow({ clientX, clientY }: PointerEvent): void {
    const { left, top, width } = dial.getBoundingClientRect();
    const [x, y] = [(2 * (clientX - left)) / width - 1, (2 * (clientY - top)) / width - 1];
    moveTo(Math.atan2(x, y) / DEGREE, 90 * (1 - Math.hypot(x, y)));
  }

  dial.addEventListener("pointerdown", (event) => {
    dial.setPointerCapture(event.pointerId);
    follow(event);
  });
  dial.addEventListener("pointermove", (event) => dial.hasPointerCapture(event.pointerId) && follow(event));
  dial.addEventListener("keydown", (event) => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    moveTo(sun.turn + step.turn, sun.height + step.height);
  });
  moveTo(FIRST_SUN.turn, FIRST_SUN.height);
}
