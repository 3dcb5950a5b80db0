/** JSON as a text from outside. */
import { findExceededLimit } from "@ostrakon/crypto-lib/json-limits";
import { MAX_JSON_DEPTH } from "./canonical.js";

/** Twice what a box takes in one message. */
const MAX_JSON_VALUES = 200_000;

/** Says which limit a JSON text exceeds, in words that follow "is" in a technical detail. Call it before parsing. */
export function excessOfJson(text: string, maxValues = MAX_JSON_VALUES): string | undefined {
  const exceeded = findExceededLimit(text, { depth: MAX_JSON_DEPTH, values: maxValues });
  if (exceeded === "depth") return `nested more than ${MAX_JSON_DEPTH} deep`;
  return exceeded && `made of more than ${maxValues} values`;
}

/** Undefined if the text is not JSON. The parser's own error would quote it. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
