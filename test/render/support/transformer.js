import { fileURLToPath } from "node:url";

const host = fileURLToPath(new URL("host.ts", import.meta.url));

// A *.render.ts file runs in the browser. Jest gets a stand-in that declares its tests and relays their results.
export default {
  process: (_source, path) => ({
    code: `import { relayTests } from ${JSON.stringify(host)}; await relayTests(${JSON.stringify(path)});`,
  }),
};
