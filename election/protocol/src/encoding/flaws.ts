/** What is wrong with a JSON value, as data. The sentence for each code is in locales/en/manifest.yaml. */
import type * as z from "zod/mini";
import type { Problem } from "@ostrakon/locales/manifest";
import { Refusal } from "../refusal.js";

export type JsonPath = readonly PropertyKey[];
/** A problem, and the keys that lead to the value that has it. */
export type Flaw = Problem & { readonly path: JsonPath };

/** A problem as a function's arguments: its code, and its params if it has any. */
export type CodeAndParams<P> = P extends { code: infer Code; params: infer Params }
  ? Params extends Record<string, never>
    ? [code: Code]
    : [code: Code, params: Params]
  : never;

const MAX_DETAIL_LENGTH = 300;
/** A schema may give one of these codes as its message. Any other message is a technical detail. */
const SCHEMA_CODES = ["empty-text", "bad-id", "bad-language", "bad-instant"] as const;

export const toProblem = <P>(...[code, params]: CodeAndParams<P>): P => ({ code, params: params ?? {} }) as P;

export const flawAt = (path: JsonPath, ...cause: CodeAndParams<Problem>): Flaw => ({
  path,
  ...toProblem<Problem>(...cause),
});

/** With these, an issue shows whether its value was missing, and has a message only if its schema gave one. */
export const PARSE_OPTIONS = { reportInput: true, error: (): string => "" };

/** The flaw leaves out the issue's input, which may be a secret. */
export function flawOfIssue(issue: z.core.$ZodIssue): Flaw {
  const { path, message } = issue;
  const code = SCHEMA_CODES.find((each) => each === message);
  if (message) return code ? flawAt(path, code) : flawAt(path, "bad-value", { detail: message });
  switch (issue.code) {
    case "invalid_type":
      return issue.input === undefined
        ? flawAt(path, "missing")
        : flawAt(path, "wrong-type", { expected: issue.expected });
    case "invalid_value":
      return flawAt(path, "not-one-of", { names: issue.values.map(String) });
    case "unrecognized_keys":
      return flawAt(path, "unknown-keys", { names: issue.keys });
    case "too_small":
      return flawAt(path, "too-small", { of: issue.origin, limit: Number(issue.minimum) });
    case "too_big":
      return flawAt(path, "too-big", { of: issue.origin, limit: Number(issue.maximum) });
    case "invalid_key":
      return flawOfIssue({ ...issue.issues[0], path });
    case "custom":
    case "invalid_element":
    case "invalid_format":
    case "invalid_union":
    case "not_multiple_of":
      return flawAt(path, "bad-value", { detail: "Invalid value" });
  }
}

/** The cause of a flaw for a programmer, such as `too-big {"of":"array","limit":8}`. */
export function detailOf({ code, params }: Flaw): string {
  if (code === "bad-value") return String(params.detail);
  return Object.keys(params).length > 0 ? `${code} ${JSON.stringify(params)}` : code;
}

export function refusalOf(what: string, flaw: Flaw): Refusal {
  const place = flaw.path.length > 0 ? ` at ${flaw.path.map(String).join(".")}` : "";
  return new Refusal("malformed", `${what} is malformed${place}: ${detailOf(flaw)}`.slice(0, MAX_DETAIL_LENGTH));
}
