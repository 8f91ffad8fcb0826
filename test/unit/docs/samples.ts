import { readdirSync, readFileSync } from "node:fs";

export const PAGES = [
  "README.md",
  ...readdirSync("docs").flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

/** The fenced blocks of a Markdown page. */
export function samplesIn(page: string) {
  const text = readFileSync(page, "utf8");
  return [...text.matchAll(/^( *)```(\w*)\n([\s\S]*?)^\1```$/gm)].map(({ 2: language, 3: code, index }) => ({
    language,
    code,
    place: `${page}:${text.slice(0, index).split("\n").length}`,
  }));
}
