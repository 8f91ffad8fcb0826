import { fromFile, fromHash } from "./design/formats.js";
import { islandSubject } from "./scene/island.js";
import { modelAmong, modelSubject } from "./scene/model.js";
import type { Subject } from "./scene/stage.js";
import { element } from "./ui/dom.js";
import { Editor } from "./ui/editor.js";
import { onFiles } from "./ui/fileIntake.js";
import { createSharing } from "./ui/sharing.js";
import { attempt, say, showProgress } from "./ui/status.js";
import { createViewControls } from "./ui/viewControls.js";
import { Viewer } from "./view/viewer.js";

const viewer = new Viewer(element("view"), { subject: islandSubject, backend: "webgl2", rival: "none" });
const listAnimations = createViewControls(viewer);
const share = createSharing(viewer, () => editor.design);
const editor: Editor = new Editor(viewer, share);

async function show(name: string, subject: Subject): Promise<void> {
  await viewer.change({ subject });
  element("subject").textContent = name;
  element("reset").hidden = subject === islandSubject;
  listAnimations();
  editor.select(null);
}

const showIsland = () => attempt("Could not start.", () => show("Built-in scene", islandSubject));

function openFiles(files: File[]): Promise<void> {
  const model = modelAmong(files);
  const look = files.find(({ name }) => /\.json$/i.test(name));
  const { name } = model ?? look ?? files[0];
  return attempt(`Could not open ${name}.`, async () => {
    say(`Opening ${name}…`, "work");
    if (model) await show(name, modelSubject(model, files, showProgress));
    else if (look) editor.open(fromFile(await look.text()));
    else throw new Error("The studio opens .glb, .gltf, .vrm, .obj, .stl and .babylon models, and .json look files.");
    say(`Opened ${name}${editor.keepsAuthored ? ", with its author's MToon look" : ""}`);
  });
}

const openLink = () => attempt("Could not read the look in this link.", () => editor.open(fromHash(location.hash)));

const fileInput = element<HTMLInputElement>("files");
onFiles(fileInput, openFiles);
element("open").addEventListener("click", () => fileInput.click());
element("reset").addEventListener("click", showIsland);
addEventListener("hashchange", openLink);
share(editor.design);
void openLink();
void showIsland();
