import { serveStudio } from "./studio.js";

const { url } = await serveStudio();
console.log(`The studio is at ${url}\nThe script for Playground snippets is at ${url}babylon-toon.umd.js`);
