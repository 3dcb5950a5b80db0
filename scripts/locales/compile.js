// Compiles locales/<language>/<catalogue>.yaml into modules in locales/dist/, so that no page loads a parser.
import { mkdirSync, readdirSync, readFileSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MessageFormat from "@messageformat/core";
import compileModule from "@messageformat/core/compile-module.js";
import { parse } from "yaml";
import { argumentsOf } from "./arguments.js";

/** Only the names matter here. The compiled module imports the functions. */
const formatter = (id) => ({ formatter: String, id, module: "@ostrakon/intl", arg: "string" });
const customFormatters = { list: formatter("formatList"), zoned: formatter("formatZoned") };

const isMessage = (value) => typeof value === "string";
const quoted = JSON.stringify;

/** Each message of a catalogue by its dotted name, with its arguments. */
function flatten(messages, file, prefix = "") {
  return Object.entries(messages).flatMap(([key, value]) => {
    if (!isMessage(value)) return flatten(value, file, `${prefix}${key}.`);
    try {
      return [[prefix + key, argumentsOf(value)]];
    } catch (error) {
      throw new Error(`${file}, ${prefix}${key}: ${error.message}`, { cause: error });
    }
  });
}

/** A translation has every English message and no other, and uses only the arguments that the English one gets. */
function checkTranslation(english, messages, file) {
  const own = new Map(flatten(messages, file));
  for (const name of english.keys()) if (!own.has(name)) throw new Error(`${file} lacks ${name}.`);
  for (const [name, used] of own) {
    if (!english.has(name)) throw new Error(`${file} has ${name}, which the English file lacks.`);
    const stray = [...used.keys()].find((each) => !english.get(name).has(each));
    if (stray) throw new Error(`${file}, ${name}: the English message has no argument "${stray}".`);
  }
}

function typeOf(value) {
  if (!isMessage(value))
    return `{ ${Object.entries(value)
      .map(([key, each]) => `readonly ${quoted(key)}: ${typeOf(each)};`)
      .join("\n")} }`;
  const params = Array.from(argumentsOf(value), ([name, { type, isOptional }]) => {
    return `readonly ${name}${isOptional ? "?" : ""}: ${type}`;
  });
  return params.length === 0 ? "string" : `(params: { ${params.join("; ")} }) => string`;
}

/** A message without arguments becomes a plain string. */
function moduleOf(messages, locale, isConstant) {
  const source = compileModule(new MessageFormat(locale, { customFormatters }), messages);
  // A translation may leave out all its arguments, and is still called with them.
  const path = [];
  return source.replace(/^( +)"?([^\s":]+)"?: (\{$|\(\) => )/gm, (line, indent, key, start) => {
    path.splice(indent.length / 2 - 1, Infinity, key);
    return start !== "{" && isConstant(path.join(".")) ? line.slice(0, -start.length) : line;
  });
}

const PROBLEM_TYPES = `
export type Params<Code extends keyof Messages> = Messages[Code] extends (params: infer P) => string ? P : Record<string, never>;
export type Problem<Code extends keyof Messages = keyof Messages> = { [C in Code]: { readonly code: C; readonly params: Params<C> } }[Code];
`;

/** The files of locales/dist/, by name. Throws for a message that cannot be read, and for an incomplete translation. */
export function compileLocales(folder) {
  const read = (file) => parse(readFileSync(join(folder, file), "utf8"), { schema: "failsafe" });
  const languages = read("languages.yaml");
  const tags = Object.keys(languages);
  const table = Object.fromEntries(tags.map((tag) => [tag, { ...languages[tag], locale: undefined }]));
  const files = {
    "languages.js": `export const LANGUAGES = ${quoted(table)};`,
    "languages.d.ts": `export type Language = ${tags.map((tag) => quoted(tag)).join(" | ")};
export declare const LANGUAGES: Readonly<Record<Language, { readonly name: string; readonly direction: "ltr" | "rtl" }>>;`,
  };
  for (const file of readdirSync(join(folder, "en")).filter((name) => name.endsWith(".yaml"))) {
    const name = file.replace(/\.yaml$/, "");
    const source = read(`en/${file}`);
    const english = new Map(flatten(source, `en/${file}`));
    const isTranslated = tags.some((tag) => tag !== "en" && existsSync(join(folder, tag, file)));
    const own = isTranslated ? tags : ["en"];
    for (const tag of own) {
      if (!existsSync(join(folder, tag, file))) throw new Error(`${tag}/${file} is missing.`);
      const messages = read(`${tag}/${file}`);
      checkTranslation(english, messages, `${tag}/${file}`);
      const isConstant = (key) => english.get(key).size === 0;
      files[`${name}/${tag}.js`] = moduleOf(messages, languages[tag].locale ?? tag, isConstant);
    }
    const others = own.filter((tag) => tag !== "en");
    files[`${name}.js`] = `export { default as en } from "./${name}/en.js";
export const loaders = { ${others.map((tag) => `${quoted(tag)}: () => import("./${name}/${tag}.js").then((m) => m.default)`)} };`;
    files[`${name}.d.ts`] = `export interface Messages ${typeOf(source)}${PROBLEM_TYPES}
export declare const en: Messages;
export declare const loaders: Readonly<Record<${others.map((tag) => quoted(tag)).join(" | ") || "never"}, () => Promise<Messages>>>;`;
  }
  return files;
}

/** Leaves a file alone that has not changed, so that the compiler need not check its users again. */
export function writeLocales(folder) {
  const dist = join(folder, "dist");
  const files = compileLocales(folder);
  for (const file of existsSync(dist) ? readdirSync(dist, { recursive: true }) : [])
    if (/\.[jt]s$/.test(file) && !(file.replaceAll("\\", "/") in files)) rmSync(join(dist, file));
  for (const [name, text] of Object.entries(files)) {
    const path = join(dist, name);
    if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
