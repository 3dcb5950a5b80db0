import { utf8ToBytes } from "@noble/hashes/utils.js";
import { findExceededLimit } from "@ostrakon/crypto-lib/json-limits";
import { demand, type Place } from "./fault.js";
import { MAX_DEPTH, MAX_KEY_BYTES, MAX_VALUES } from "./limits.js";

/** Checks the text against the limits before the parser builds anything, and counts its objects' members. */
function checkLimits(text: string, place: Place): number {
  let members = 0;
  const exceeded = findExceededLimit(text, { depth: MAX_DEPTH, values: MAX_VALUES }, (key) => {
    members++;
    // A character takes at most three bytes, so most keys need not be encoded.
    if (3 * key.length > MAX_KEY_BYTES && (key.length > MAX_KEY_BYTES || utf8ToBytes(key).length > MAX_KEY_BYTES))
      throw place.fault("too-large", `A key has more than ${MAX_KEY_BYTES} bytes.`);
  });
  demand(exceeded !== "depth", place, "too-large", `It is nested over ${MAX_DEPTH} deep.`);
  demand(exceeded !== "values", place, "too-large", `It has more than ${MAX_VALUES} values.`);
  return members;
}

function countMembers(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children: unknown[] = Object.values(value);
  return children.reduce<number>((sum, child) => sum + countMembers(child), Array.isArray(value) ? 0 : children.length);
}

function decode(bytes: Uint8Array, place: Place): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw place.fault("malformed", "It is not UTF-8 text. Save it as UTF-8.");
  }
}

function parse(text: string, place: Place): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's own message quotes the file.
    const position = /at position (\d+)/.exec(String(error))?.[1];
    throw place.fault("malformed", `It is not JSON, or is cut off${position ? ` (at character ${position})` : ""}.`);
  }
}

/** The value of a UTF-8 JSON file, with or without a byte order mark. */
export function parseJson(bytes: Uint8Array, place: Place): unknown {
  const text = decode(bytes, place);
  const members = checkLimits(text, place);
  const value = parse(text, place);
  // The parser keeps a repeated key's last value, and a person or another program may read the first.
  demand(countMembers(value) === members, place, "malformed", "An object in it has the same key twice.");
  return value;
}
