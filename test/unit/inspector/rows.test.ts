import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { InspectableType } from "@babylonjs/core/Misc/iInspectable.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { showInInspector } from "../../../src/inspector/index.js";
import { applyToon } from "../../../src/look/look.js";
import { optionsIn } from "../../../src/options/paths.js";
import { shadingParameters } from "../../../src/shading/parameters.js";
import { toonPluginOf } from "../../../src/shading/toonMaterialPlugin.js";
import { bandsOf, box, createScene, widthOf } from "../look/support.js";

// The Inspector reads and writes the property that a row names.
const rowOf = (holder, label) => holder.inspectableCustomProperties.find((row) => row.label === label);
const read = (holder, label) => holder[rowOf(holder, label).propertyName];
const write = (holder, label, value) => (holder[rowOf(holder, label).propertyName] = value);
const labelsOf = (holder) => holder.inspectableCustomProperties.map(({ label }) => label);

function setUp() {
  const scene = createScene();
  const [mesh, other] = [box(scene), box(scene)];
  const look = applyToon(scene);
  showInInspector(scene, look);
  return { scene, mesh, other, look };
}

test("a material has a row of the right type for every shading option", () => {
  const { material } = setUp().mesh;

  expect(labelsOf(material)).toEqual(optionsIn(shadingParameters.fields).map(([path]) => path.join(".")));
  const { Checkbox, Slider, Vector3, Color3, String, Options, FileButton } = InspectableType;
  expect(
    ["rim", "softness", "lightDirection.toward", "rim.color", "bands", "lights", "ramp"].map(
      (label) => rowOf(material, label).type,
    ),
  ).toEqual([Checkbox, Slider, Vector3, Color3, String, Options, FileButton]);
});

test("rows edit the look, one material and one line", () => {
  const { scene, mesh, other } = setUp();

  write(scene, "outline.width", 5);
  write(scene, "bands", "4");
  write(mesh, "outline.width", 7);
  write(mesh.material, "rim.color", Color3.Red());

  expect([widthOf(mesh), widthOf(other), bandsOf(other.material)]).toEqual([7, 5, 4]);
  expect(toonPluginOf(mesh.material).options.rim.color).toEqual(Color3.Red());
  expect([read(mesh.material, "rim"), read(other.material, "rim"), read(scene, "outline.width")]).toEqual([
    true,
    false,
    5,
  ]);
});

test("a colour reads as one unfrozen object, which the Inspector can watch", () => {
  const { mesh } = setUp();

  expect(read(mesh, "outline.color")).toBe(read(mesh, "outline.color"));
  expect(Object.isFrozen(read(mesh, "outline.color"))).toBe(false);
});

test("a half-typed value warns and changes nothing", () => {
  const { mesh } = setUp();
  const warn = import.meta.jest.spyOn(Logger, "Warn").mockImplementation(() => {});

  write(mesh.material, "bands", "[{");
  write(mesh, "outline.width", -1);

  expect(warn).toHaveBeenCalledTimes(2);
  expect([bandsOf(mesh.material).length, widthOf(mesh)]).toEqual([3, 2]);
});

test("the user's own rows stay, and a later clone gets rows of its own", async () => {
  const { scene, mesh } = setUp();
  mesh.inspectableCustomProperties = [{ label: "health", propertyName: "health", type: InspectableType.Slider }];

  const clone = mesh.clone("clone");
  await new Promise((resolve) => scene.onNewMeshAddedObservable.add((added) => added === clone && resolve(added)));
  write(clone, "outline.width", 9);

  expect(labelsOf(mesh)).toEqual(["health", ...labelsOf(clone)]);
  expect([widthOf(mesh), widthOf(clone)]).toEqual([2, 9]);
});
