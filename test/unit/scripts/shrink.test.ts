import ts from "typescript";
import { compactShaders, dropHelp } from "../../../scripts/shrink.js";

function evaluate(source) {
  const { outputText } = ts.transpileModule(`return ${source}`, {
    transformers: { before: [compactShaders, dropHelp] },
  });
  return new Function("n", "share", outputText)(2, (...given) => given);
}

test("the build drops a shader's comments and indentation, and keeps its lines", () => {
  expect(evaluate("`\n  // why\n  #if A\n\n    a = ${n} / b; // half\n  #endif\n`")).toBe(
    "\n#if A\na = 2 / b;\n#endif\n",
  );
});

test("a comment round a substitution stays a comment, and other text stays as it is", () => {
  expect(evaluate("`\n  // ${n} steps\n  a;`")).toBe("\n// 2 steps\na;");
  expect(evaluate("`See  https://example.org/${n}\\n  now`")).toBe("See  https://example.org/2\n  now");
});

test("the build empties the lines of help, and no other text", () => {
  expect(evaluate('{ help: "Why.", default: "red", amount: share(1, "How far.") }')).toEqual({
    help: "",
    default: "red",
    amount: [1, ""],
  });
});
