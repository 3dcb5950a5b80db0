import { parse } from "@messageformat/parser";

const TYPES = { number: "number", list: "readonly string[]", zoned: 'import("@ostrakon/intl").ZonedTime' };
const TEXT = "string | number";
const CHOICE = "string | boolean";

function* usesIn(tokens) {
  for (const token of tokens) {
    if (token.type === "argument") yield [token.arg, TEXT];
    if (token.type === "function") yield [token.arg, TYPES[token.key]];
    if (token.cases) yield [token.arg, token.type === "select" ? CHOICE : "number"];
    for (const each of token.cases ?? []) yield* usesIn(each.tokens);
  }
}

/** An ICU message's arguments, each with its type. One that has a case `undefined` may be left out. */
export function argumentsOf(message) {
  const found = new Map();
  for (const [name, type] of usesIn(parse(message))) {
    if (!type) throw new Error(`"${name}" has a format other than ${Object.keys(TYPES).join(", ")}`);
    const known = found.get(name)?.type;
    const isOptional = new RegExp(String.raw`\{${name}, select,\s+undefined\b`).test(message);
    if (!known || known === CHOICE || (known === TEXT && type !== CHOICE)) found.set(name, { type, isOptional });
  }
  return found;
}
