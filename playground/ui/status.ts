import { element } from "./dom.js";

const PREFIX = "babylon-toon: ";

let fading: number | undefined;

/** Shows a message. News fades; an error, or work in progress, stays until the next message. */
export function say(text: string, kind: "news" | "work" | "error" = "news"): void {
  element("status").textContent = text;
  element("toast").className = text && kind;
  element("progress").removeAttribute("value");
  clearTimeout(fading);
  if (kind === "news") fading = window.setTimeout(() => (element("toast").className = ""), 5000);
}

export function showProgress(share: number): void {
  element<HTMLProgressElement>("progress").value = share;
}

/** Runs an action, and turns its failure into a message that starts with `failure`. */
export async function attempt(failure: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = cause instanceof SyntaxError && message.startsWith(PREFIX) ? "It is damaged or cut short." : message;
    say(`${failure} ${String(reason ?? error).replace(PREFIX, "")}`, "error");
  }
}
