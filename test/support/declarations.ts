/** Follows the built package's declarations, to find the types that its exports mention. */
import { readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { parseSync } from "oxc-parser";

const modules = new Map();

/** A file's own declarations by name, the names that it takes from other files, and the names that it exports. */
function moduleAt(file) {
  if (modules.has(file)) return modules.get(file);
  const module = { declared: new Map(), borrowed: new Map(), exported: [], stars: [] };
  for (const node of parseSync(file, readFileSync(file, "utf8")).program.body) {
    const from =
      node.source?.value.startsWith(".") &&
      resolve(dirname(file), node.source.value.replace(/\.[jt]s$/, ".d.ts"));
    if (node.type === "ExportAllDeclaration") module.stars.push(from);
    for (const { local, imported, exported } of node.specifiers ?? []) {
      if (from) module.borrowed.set((exported ?? local).name, [from, (imported ?? local).name]);
      if (exported) module.exported.push(exported.name);
    }
    const declaration = node.declaration ?? node;
    for (const each of declaration.declarations ?? [declaration]) {
      if (!each.id) continue;
      module.declared.set(each.id.name, each);
      if (node.declaration) module.exported.push(each.id.name);
    }
  }
  return modules.set(file, module).get(file);
}

/** Undefined for a name of the language, of Node or of a type parameter. */
function definitionOf(file, name) {
  const { declared, borrowed, stars } = moduleAt(file);
  if (declared.has(name)) return { file, name, node: declared.get(name) };
  if (borrowed.has(name)) return definitionOf(...borrowed.get(name));
  return stars.map((star) => definitionOf(star, name)).find(Boolean);
}

function exportsOf(file) {
  const { exported, stars } = moduleAt(file);
  return [...exported.map((name) => definitionOf(file, name)), ...stars.flatMap(exportsOf)];
}

function* typeNamesIn(node) {
  if (typeof node !== "object" || node === null) return;
  if (node.type === "TSTypeReference") yield node.typeName.name;
  if (node.type === "TSInterfaceHeritage") yield node.expression.name;
  for (const child of Object.values(node)) yield* typeNamesIn(child);
}

/** The project's types that an entry point's signatures lead to, and that it does not export. */
export function unexportedTypes(entry) {
  const exported = new Set(exportsOf(entry).map(({ node }) => node));
  const reached = new Map(exportsOf(entry).map((definition) => [definition.node, definition]));
  for (const { file, node } of reached.values()) {
    for (const name of typeNamesIn(node)) {
      const definition = definitionOf(file, name);
      if (definition) reached.set(definition.node, definition);
    }
  }
  return [...reached.values()]
    .filter(({ node }) => !exported.has(node))
    .map(({ file, name }) => ({ file, name }));
}
