// The benchmark, in the browser. It posts each line of its report to /line, and ends with a post to /done.
import { babylonRig, createEngine, nameOf } from "./babylonRig.js";
import { loadProps } from "./props.js";
import { type Plan, scenesWith } from "./scenes.js";
import { compareSetUp, compareSurfaces } from "./surfaces.js";
import { createThreeRenderer, threeRig } from "./threeRig.js";
import { errorOf, median, race } from "./timing.js";

const query = new URLSearchParams(location.search);
const effort = { rounds: Number(query.get("rounds") ?? 15), frames: Number(query.get("frames") ?? 20) };
const isWanted = (name: string) => new RegExp(query.get("only") ?? "").test(name);
const report = (body: string, path = "/line") => fetch(path, { method: "POST", body });
const row = (cells: unknown[]) => report(`| ${cells.join(" | ")} |`);

// What is left is the time on the CPU, which any machine can measure.
if (query.has("no-draws")) {
  for (const name of ["clear", "drawArrays", "drawArraysInstanced", "drawElements", "drawElementsInstanced"])
    WebGL2RenderingContext.prototype[name] = () => {};
  query.set("backends", "webgl2");
}

const COLUMNS = [
  "Scene",
  "Plain frame, ms",
  "Babylon adds",
  "three.js adds",
  "Ours adds",
  "Cheaper peer ÷ ours",
  "Added draws",
  "Added triangles ÷ source",
  "Hull memory ÷ source",
  "Build, ms",
  "Ready, ms",
];

async function compareOutlines(name: string, plan: Plan, engine, threeRenderer) {
  const rig = await babylonRig(engine, plan);
  const peer = threeRenderer && threeRig(threeRenderer, plan);
  const contenders = { ...rig.contenders, ...peer?.contenders };
  const times = await race(contenders, effort);
  const differences = (outlined, plain) => times[outlined].map((time, round) => time - times[plain][round]);
  const added = (outlined, plain) => median(differences(outlined, plain));
  const [babylon, ours, three] = [
    added("babylon", "plain"),
    added("ours", "plain"),
    peer && added("three", "threePlain"),
  ];
  const error = errorOf(differences("ours", "plain"));
  const [plainCounts, ourCounts] = [contenders.plain, contenders.ours].map(
    (contender) => (contender.choose(), contender.count()),
  );
  const shapes = [...new Set(plan.items.map(({ shape }) => shape))];
  const sourceBytes = shapes.flatMap(Object.values).reduce((sum, data) => sum + (data?.byteLength ?? 0), 0);
  await row([
    name,
    ...[median(times.plain), babylon, three].map((time) => time?.toFixed(2) ?? "–"),
    `${ours.toFixed(2)} ± ${error.toFixed(2)}`,
    ours > error ? (Math.min(babylon, three ?? Infinity) / ours).toFixed(1) : "within the noise",
    ourCounts.draws - plainCounts.draws,
    (ourCounts.triangles / plainCounts.triangles - 1).toFixed(2),
    (rig.ink.hullBytes / sourceBytes).toFixed(2),
    rig.buildTime.toFixed(0),
    rig.readyTime.toFixed(0),
  ]);
  rig.scene.dispose();
  peer?.dispose();
}

async function run() {
  for (const backend of query.get("backends")?.split(",") ?? ["webgl2", "webgpu"]) {
    const engine = await createEngine(backend);
    const threeRenderer = backend === "webgl2" ? createThreeRenderer() : null;
    const props = await loadProps(engine, await (await fetch("models.json")).json());
    await report(`\n${backend} on ${nameOf(engine)}\n`);
    await row(COLUMNS);
    await row(COLUMNS.map(() => "---"));
    for (const [name, makePlan] of Object.entries(scenesWith(props))) {
      if (isWanted(name)) await compareOutlines(name, makePlan(), engine, threeRenderer);
    }
    if (isWanted("set-up")) await report(`\n${compareSetUp(engine)}`);
    engine.dispose();
    // Without multisampling, whose writes would hide what the shaders cost.
    const plainEngine = await createEngine(backend, false);
    if (isWanted("surfaces"))
      await report(await compareSurfaces(plainEngine, { ...effort, rounds: Math.ceil(effort.rounds / 3) }));
    plainEngine.dispose();
  }
}

run().then(
  () => report("", "/done"),
  (error) => report(`Failed: ${error.stack}`, "/done"),
);
