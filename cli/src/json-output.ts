/** What `--json` prints: one value on standard output. `runProgram` prints a failure in its place. */
import { printPieces } from "./terminal/long-output.js";
import { printableJson } from "./terminal/printable.js";

export interface JsonFlags {
  readonly json?: boolean;
}

const isList = (value: unknown): value is Iterable<unknown> =>
  typeof value === "object" && value !== null && Symbol.iterator in value;

function* listPieces(list: Iterable<unknown>): Iterable<string> {
  let isEmpty = true;
  for (const item of list) {
    yield `${isEmpty ? "[" : ","}\n${printableJson([item]).slice("[\n".length, -"\n]".length)}`.replaceAll(
      "\n",
      "\n  ",
    );
    isEmpty = false;
  }
  yield isEmpty ? "[]" : "\n  ]";
}

function* jsonPieces(result: object): Iterable<string> {
  const fields: [string, unknown][] = Object.entries(result).filter(([, value]) => value !== undefined);
  yield "{";
  for (const [i, [name, value]] of fields.entries()) {
    yield i > 0 ? ",\n" : "\n";
    if (isList(value)) {
      yield `  ${JSON.stringify(name)}: `;
      yield* listPieces(value);
    } else yield printableJson({ [name]: value }).slice("{\n".length, -"\n}".length);
  }
  yield "\n}\n";
}

/** Prints a result whose fields may be lists as long as a roll. They can be any iterables, and appear as arrays. */
export const printJson = (result: object): Promise<void> => printPieces(jsonPieces(result));

/** Prints a command's result as JSON if the flags ask for that, and otherwise through `printText`. */
export function printResult<T extends object>({ json }: JsonFlags, result: T, printText: (result: T) => void): void {
  if (json) console.log(printableJson(result));
  else printText(result);
}
