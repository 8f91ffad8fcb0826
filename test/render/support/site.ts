import { context } from "esbuild";

/** Serves a folder's files on this machine. */
export async function serveFolder(servedir: string) {
  const server = await context({});
  const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
  return { url: `http://127.0.0.1:${port}/`, close: () => server.dispose() };
}

/** Collects a page's errors, and its requests for anything outside the site, which it blocks. */
export async function watchFaults(page, siteUrl: string) {
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const text = message.text();
    if (message.type() === "error" || /WebGPU uncaptured|side.effect/i.test(text)) faults.push(text.slice(0, 1500));
  });
  await page.route(
    (url) => url.protocol.startsWith("http") && !url.href.startsWith(siteUrl),
    (route) => {
      faults.push(`Asked the network for ${route.request().url()}`);
      return route.abort();
    },
  );
  return faults;
}
