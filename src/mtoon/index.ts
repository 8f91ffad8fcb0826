export { registerMToon } from "./register.js";
