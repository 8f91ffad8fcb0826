const INTRODUCTION = `# Options

<!-- Written by \`npm run docs\` from the declarations in src/. -->

Every option of \`applyToon\` and \`look.set\`. \`ToonMaterialPlugin\` takes \`preset\` and the shading options, which are all but
\`outline\` and those of the [look](#look). \`OutlineRenderer.addMesh\` takes those inside \`outline\`.

An option with a section of its own takes \`true\`, \`false\` or an object, which merges over the current one. Colours are as
seen on screen. [Shading](shading.md) and [Outlines](outlines.md) explain the effects.
`;

const OF_THE_LOOK = ["preset", "exclude", "replaceAuthored", "version", "$schema"];

const isGroup = ([, { shape }]) => shape.kind === "group";

function takesOf({ shape, takes }) {
  const short = {
    number: () => `${shape.min} to ${shape.max}${shape.integer ? ", whole" : ""}`,
    choice: () => shape.choices.map((name) => `\`"${name}"\``).join(", "),
    color: () => "a colour",
    either: () => `${takesOf(shape.alternatives[0])}, or a list of [bands](#bands)`,
  };
  return short[shape.kind]?.() ?? takes;
}

function defaultOf(parameter) {
  const saved = parameter.save(parameter.default);
  return parameter.shape.kind === "either" ? "[below](#bands)" : `\`${JSON.stringify(saved) ?? "none"}\``;
}

const table = (entries) =>
  [
    "| Option | Takes | Default | Meaning |",
    "| --- | --- | --- | --- |",
    ...entries.map(([name, field]) => `| \`${name}\` | ${takesOf(field)} | ${defaultOf(field)} | ${field.help} |`),
  ].join("\n") + "\n";

function groupSections([path, { help, shape, default: initial }], depth = 2) {
  const entries = Object.entries(shape.fields);
  return [
    `${"#".repeat(depth)} \`${path}\`\n`,
    `${help} ${initial ? "On" : "Off"} by default.\n`,
    table(entries.filter((entry) => !isGroup(entry))),
    ...entries.filter(isGroup).flatMap(([name, field]) => groupSections([`${path}.${name}`, field], depth + 1)),
  ];
}

/** The text of docs/options.md, before Prettier pads its tables. */
export function optionsPage({ fields }) {
  const entries = Object.entries(fields);
  const list = fields.bands.shape.alternatives[1];
  return [
    INTRODUCTION,
    "## Look\n",
    table(entries.filter(([name]) => OF_THE_LOOK.includes(name))),
    "## Shading\n",
    table(entries.filter((entry) => !OF_THE_LOOK.includes(entry[0]) && !isGroup(entry))),
    "### Bands\n",
    `${list.help} The default is \`${JSON.stringify(list.save(list.default))}\`. Each band needs a \`level\`.\n`,
    table(Object.entries(list.shape.item.fields)),
    ...entries.filter(isGroup).flatMap((entry) => groupSections(entry)),
  ].join("\n");
}
