import ts from "typescript";

// Line breaks stay: the preprocessor and the dialect both read line by line.
const compact = (text) => text.replace(/(?<=\s)\/\/.*(?=\n)/g, "").replace(/\s*\n\s*/g, "\n");

/**
 * A TypeScript transformer that drops comments and indentation from template strings, which no minifier touches.
 * In src/, only shader code is written as a template of several lines.
 */
export const compactShaders = (context) => (file) => {
  const visit = (node) =>
    ts.isTemplateLiteralToken(node)
      ? context.factory.createTemplateLiteralLikeNode(node.kind, compact(node.text), compact(node.rawText))
      : ts.visitEachChild(node, visit, context);
  return ts.visitNode(file, visit);
};
