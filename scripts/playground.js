import { servePlayground } from "./servePlayground.js";

const { url } = await servePlayground();
console.log(`The playground is at ${url}`);
