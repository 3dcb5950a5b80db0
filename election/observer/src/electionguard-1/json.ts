import { demand, type Place } from "./fault.js";
import { MAX_DEPTH, MAX_KEY_BYTES, MAX_VALUES } from "./limits.js";

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\:,[]{}',
  (character) => character.charCodeAt(0),
);

/** Holds the text to the limits before the parser builds anything, and counts its objects' members. */
function survey(bytes: Uint8Array, place: Place): number {
  let [depth, values, members, lastTextBytes] = [0, 0, 0, 0];
  for (let i = 0; i < bytes.length; i++) {
    const byte = bytes[i];
    if (byte === QUOTE) {
      const start = ++i;
      for (; i < bytes.length && bytes[i] !== QUOTE; i++) if (bytes[i] === BACKSLASH) i++;
      lastTextBytes = i - start;
    } else if (byte === COLON) {
      if (lastTextBytes > MAX_KEY_BYTES) throw place.fault("too-large", `A key has more than ${MAX_KEY_BYTES} bytes.`);
      members++;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === COMMA || byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (byte !== COMMA && ++depth > MAX_DEPTH) throw place.fault("too-large", `It is nested over ${MAX_DEPTH} deep.`);
      if (++values > MAX_VALUES) throw place.fault("too-large", `It has more than ${MAX_VALUES} values.`);
    }
  }
  return members;
}

function membersOf(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  const children: unknown[] = Object.values(value);
  return children.reduce<number>((sum, child) => sum + membersOf(child), Array.isArray(value) ? 0 : children.length);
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
  const members = survey(bytes, place);
  const value = parse(text, place);
  // The parser keeps a repeated key's last value, and a person or another program may read the first.
  demand(membersOf(value) === members, place, "malformed", "An object in it has the same key twice.");
  return value;
}
