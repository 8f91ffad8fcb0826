export { showInInspector } from "./showInInspector.js";
