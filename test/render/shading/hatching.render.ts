import { Color3, CreatePlane, DirectionalLight, Vector3 } from "@babylonjs/core";
import { ToonMaterialPlugin } from "../../../src/shading/toonMaterialPlugin.js";
import { expect, pixelTest } from "../support/pixelTest.js";
import { ballScene, KINDS, pointAt } from "./ball.js";

const INK = { color: "#ff0000", start: 1, end: 0, spacing: 12, angle: 0 };

/** A blue wall that fills the picture, and whose UVs span it. */
function rig(stage, kind) {
  const { scene, ball, material } = ballScene(stage, kind, Color3.Blue());
  ball.dispose();
  const wall = Object.assign(CreatePlane("wall", { size: 2.5 }, scene), { material });
  const sun = new DirectionalLight("sun", Vector3.Forward(), scene);
  const toon = new ToonMaterialPlugin(material, { hatching: INK });
  const shoot = (hatching, intensity) => {
    toon.set({ hatching });
    sun.intensity = intensity;
    return stage.shoot(scene);
  };
  return { wall, shoot };
}

function coverageOf(picture) {
  let sum = 0;
  const count = picture.count(([red]) => (sum += red / 255) >= 0);
  return sum / count;
}

const inkedRows = (picture) => Array.from({ length: 24 }, (_, y) => y).filter((y) => picture.at(48, y)[0] > 127);

for (const kind of KINDS) {
  pixelTest(`ink covers what the light lacks, in each pattern, on ${kind}`, async (stage) => {
    const { shoot } = rig(stage, kind);
    for (const pattern of kind === "PBR" ? ["cross"] : ["lines", "cross", "dots"]) {
      expect(coverageOf(await shoot({ pattern }, 1)), pattern).to.be.below(0.002);
      for (const light of [0.8, 0.5, 0]) {
        // A dot's area is not quite linear in its threshold.
        expect(coverageOf(await shoot({}, light)), pattern).to.be.closeTo(1 - light, pattern === "dots" ? 0.07 : 0.02);
      }
    }
  });
}

pixelTest("hatching keeps its spacing, angle and space, and washes to paper", async (stage) => {
  const { wall, shoot } = rig(stage, "Standard");
  const rows = [4, 5, 6, 7, 16, 17, 18, 19];
  expect(inkedRows(await shoot({}, 2 / 3))).to.deep.equal(rows);

  const slanted = await shoot({ angle: 45 }, 2 / 3);
  expect(slanted.count(([red], x, y) => x < 90 && y > 5 && Math.abs(red - slanted.at(x + 3, y - 3)[0]) > 2)).to.equal(
    0,
  );
  const uneven = await shoot({ wobble: 1 }, 2 / 3);
  expect(uneven.differences(slanted, 50)).to.be.above(500);
  expect(coverageOf(uneven)).to.be.closeTo(1 / 3, 0.05);

  expect(inkedRows(await shoot({ angle: 0, wobble: 0, space: "uv", spacing: 125 }, 2 / 3))).to.deep.equal(rows);
  wall.position.y = 5 / 96;
  expect(inkedRows(await shoot({}, 2 / 3))).to.deep.equal(rows.map((row) => row - 2));

  const tooFine = await shoot({ spacing: 7 }, 0.5);
  expect(
    tooFine.count(([red], _, y) => y < 90 && Math.abs(red - 128) > 2),
    "no moiré",
  ).to.equal(0);

  // Pure blue is dark: its brightness is 0.11.
  expect((await shoot({ wash: 1, paper: "#00ff00", start: 0.1 }, 1)).at(48, 48)).to.deep.equal([0, 255, 0]);
  expect((await shoot({ start: 0.22 }, 1)).at(48, 48)[0]).to.be.closeTo(128, 2);
});

pixelTest("manga draws an unlit model in ink too, with no light, and lets it go", async (stage) => {
  const { scene, material } = ballScene(stage, "PBR", new Color3(0.7, 0.3, 0.2));
  material.unlit = true;
  const plain = await stage.shoot(scene);
  const toon = new ToonMaterialPlugin(material, { preset: "manga" });

  const drawn = await stage.shoot(scene);

  const onBall = (check) => drawn.count((color, x, y) => !!pointAt(x, y) && check(color));
  expect(onBall(([red, , blue]) => Math.abs(red - blue) > 1)).to.equal(0);
  expect(onBall(([red]) => red > 200)).to.be.above(1000);
  expect(onBall(([red]) => red < 60)).to.be.above(500);
  toon.set({ preset: "default" });
  expect((await stage.shoot(scene)).differences(plain)).to.equal(0);
});
