import ts from "typescript";
import { compactShaders } from "../../../scripts/compactShaders.js";

const evaluate = (source) =>
  new Function("n", ts.transpileModule(`return ${source}`, { transformers: { before: [compactShaders] } }).outputText)(
    2,
  );

test("the build drops a shader's comments and indentation, and keeps its lines", () => {
  expect(evaluate("`\n  // why\n  #if A\n\n    a = ${n} / b; // half\n  #endif\n`")).toBe(
    "\n#if A\na = 2 / b;\n#endif\n",
  );
});

test("a comment round a substitution stays a comment, and other text stays as it is", () => {
  expect(evaluate("`\n  // ${n} steps\n  a;`")).toBe("\n// 2 steps\na;");
  expect(evaluate("`See  https://example.org/${n}\\n  now`")).toBe("See  https://example.org/2\n  now");
});
