import { SubMesh } from "@babylonjs/core";
import { expect, pixelTest } from "../support/pixelTest.js";
import { box, isInk, LINE, moved, OutlineRenderer } from "./kit.js";

pixelTest("a hull that is replaced in the middle of a frame is still drawn, and then freed", async (stage) => {
  const { scene } = stage.scene();
  const ink = OutlineRenderer.for(scene);
  const mesh = box();
  mesh.subMeshes = [];
  new SubMesh(0, 0, 24, 0, 18, mesh);
  const last = new SubMesh(0, 0, 24, 18, 18, mesh);
  for (const albedo of [false, { amount: 0 }]) {
    ink.addMesh(mesh, { ...LINE, albedo });
    const before = (await stage.shoot(scene)).count(isInk);
    last.indexCount -= 3;
    expect(stage.frame(scene).count(isInk)).to.be.closeTo(before, 0.2 * before);
    ink.removeMesh(mesh);
    expect(ink.hullBytes).to.equal(0);
  }
});

pixelTest("many crease angles on one geometry, still or animated, take steady memory", async (stage) => {
  const { scene } = stage.scene({ width: 32 });
  const ink = OutlineRenderer.for(scene);
  const mesh = box(0.2);
  for (let i = 0; i < 10; i++) ink.addMesh(moved(mesh.clone(), 0.3 * i - 1.5), { creases: { angle: 10 + i } });
  await stage.shoot(scene);
  let angle = 30;
  const bytesAfter = (frames) => {
    while (frames-- > 0) {
      ink.addMesh(mesh, { creases: { angle: (angle += 0.1) } });
      stage.frame(scene);
    }
    return ink.hullBytes;
  };
  expect(bytesAfter(20)).to.equal(bytesAfter(3));
});
