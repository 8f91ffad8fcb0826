import { type Backend, createEngine, Stage } from "./stage.js";

export { expect } from "chai";

interface TestOptions {
  /** Runs the test on one back end, for a feature that the other lacks. */
  only?: Backend;
  /** Options for an engine of the test's own, which is the first of a fresh page. */
  engine?: object;
}

const tests: { name: string; body: (stage: Stage) => Promise<void>; options: TestOptions }[] = [];
const engines = {};

/** Declares a test that runs in Chromium, in WebGL2 and in WebGPU. Any console error fails it. */
export function pixelTest(name: string, body: (stage: Stage) => Promise<void>, options: TestOptions = {}) {
  tests.push({ name, body, options });
}

globalThis.renderTests = {
  list: () => tests.map(({ name, options }) => ({ name, only: options.only, ownPage: !!options.engine })),
  async run(index: number, backend: Backend) {
    const { body, options } = tests[index];
    const engine = (engines[backend] ??= await createEngine(backend, options.engine));
    try {
      await body(new Stage(backend, engine));
      return null;
    } catch (error) {
      return String(error?.stack ?? error).slice(0, 1500);
    } finally {
      for (const scene of [...engine.scenes]) scene.dispose();
    }
  },
};
