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

/** Runs `work`, and puts the place in locales/ before any error's message. */
function at(place, work) {
  try {
    return work();
  } catch (error) {
    throw new Error(`${place}: ${error.message}`, { cause: error });
  }
}

/** Each message of a catalogue by its dotted name, with its arguments. */
function flatten(messages, file, prefix = "") {
  return Object.entries(messages).flatMap(([key, value]) => {
    if (!isMessage(value)) return flatten(value, file, `${prefix}${key}.`);
    return [[prefix + key, at(`${file}, ${prefix}${key}`, () => argumentsOf(value))]];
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

/** The table of languages.yaml, in which every language has its `locale`. */
function checkLanguages(table) {
  const rows = Object.entries(table).map(([tag, { name, direction, locale = tag }]) => {
    if (!/^[a-z]{2,3}$/.test(tag) || !name || !["ltr", "rtl"].includes(direction))
      throw new Error(`languages.yaml, ${tag}: a language needs a tag without a region, a name, and ltr or rtl.`);
    return [tag, { name, direction, locale }];
  });
  return Object.fromEntries(rows);
}

const unionOf = (tags) => tags.map((tag) => quoted(tag)).join(" | ") || "never";

/** A page imports `name`, which loads any language but English on demand. A server imports `name/all`. */
function entryFilesOf(name, english, tags) {
  const others = tags.filter((tag) => tag !== "en");
  return {
    [`${name}.js`]: `export { default as en } from "./${name}/en.js";
export const loaders = { ${others.map((tag) => `${tag}: () => import("./${name}/${tag}.js").then((m) => m.default)`)} };`,
    [`${name}.d.ts`]: `export interface Messages ${typeOf(english)}${PROBLEM_TYPES}
export declare const en: Messages;
export declare const loaders: Readonly<Record<${unionOf(others)}, () => Promise<Messages>>>;`,
    [`${name}/en.d.ts`]: `import type { Messages } from "../${name}.js";
declare const en: Messages;
export default en;`,
    [`${name}/all.js`]: `${tags.map((tag) => `import _${tag} from "./${tag}.js";`).join("\n")}
export const catalogues = { ${tags.map((tag) => `${tag}: _${tag}`)} };`,
    [`${name}/all.d.ts`]: `import type { Messages } from "../${name}.js";
export declare const catalogues: Readonly<Record<${unionOf(tags)}, Messages>>;`,
  };
}

/** The files of locales/dist/, by name. Throws for a message that cannot be read, and for an incomplete translation. */
export function compileLocales(folder) {
  function read(file) {
    if (!existsSync(join(folder, file))) throw new Error(`${file} is missing.`);
    return at(file, () => parse(readFileSync(join(folder, file), "utf8"), { schema: "failsafe" })) ?? {};
  }
  const languages = checkLanguages(read("languages.yaml"));
  const tags = Object.keys(languages);
  const files = {
    "languages.js": `export const LANGUAGES = ${quoted(languages)};
export const isLanguage = (tag) => Object.hasOwn(LANGUAGES, tag);`,
    "languages.d.ts": `export type Language = ${unionOf(tags)};
export declare const LANGUAGES: Readonly<Record<Language, { readonly name: string; readonly direction: "ltr" | "rtl"; readonly locale: string }>>;
export declare const isLanguage: (tag: string) => tag is Language;`,
  };
  for (const file of readdirSync(join(folder, "en")).filter((name) => name.endsWith(".yaml"))) {
    const name = file.replace(/\.yaml$/, "");
    const source = read(`en/${file}`);
    const english = new Map(flatten(source, `en/${file}`));
    const isConstant = (key) => english.get(key).size === 0;
    const isTranslated = tags.some((tag) => tag !== "en" && existsSync(join(folder, tag, file)));
    const own = isTranslated ? tags : ["en"];
    for (const tag of own) {
      const messages = read(`${tag}/${file}`);
      checkTranslation(english, messages, `${tag}/${file}`);
      files[`${name}/${tag}.js`] = at(`${tag}/${file}`, () => moduleOf(messages, languages[tag].locale, isConstant));
    }
    Object.assign(files, entryFilesOf(name, source, own));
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
