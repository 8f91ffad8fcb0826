import ts from "typescript";

// Line breaks stay: the preprocessor and the dialect both read line by line.
const compact = (text) => text.replace(/(?<=\s)\/\/.*(?=\n)/g, "").replace(/\s*\n\s*/g, "\n");

const transformer = (rewrite) => (context) => (file) => {
  const visit = (node) => rewrite(node, context.factory) ?? ts.visitEachChild(node, visit, context);
  return ts.visitNode(file, visit);
};

/**
 * A TypeScript transformer that drops comments and indentation from template strings, which no minifier touches.
 * In src/, only shader code is written as a template of several lines.
 */
export const compactShaders = transformer((node, factory) =>
  ts.isTemplateLiteralToken(node)
    ? factory.createTemplateLiteralLikeNode(node.kind, compact(node.text), compact(node.rawText))
    : undefined,
);

/** The helpers that take a line of help as their only text. */
const DECLARERS = ["share", "speed"];

const isHelp = ({ parent }) =>
  ts.isPropertyAssignment(parent)
    ? parent.name.getText() === "help"
    : ts.isCallExpression(parent) && DECLARERS.includes(parent.expression.getText());

/** A transformer that empties each parameter's line of help. The docs, the schema and the studio read the source's. */
export const dropHelp = transformer((node, factory) =>
  ts.isStringLiteral(node) && isHelp(node) ? factory.createStringLiteral("") : undefined,
);
