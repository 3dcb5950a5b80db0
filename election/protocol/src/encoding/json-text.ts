/** JSON as a text from outside. */
import { MAX_JSON_DEPTH } from "./canonical.js";

/** Twice what a box takes in one message. */
const MAX_JSON_VALUES = 200_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from('"\\,[]{}', (sign) =>
  sign.charCodeAt(0),
);

function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/**
 * The limit that a JSON text passes, in words that follow "is", or undefined. Ask before `JSON.parse`, which makes
 * hundreds of megabytes out of a few megabytes of brackets.
 */
export function excessOfJson(text: string, maxValues = MAX_JSON_VALUES): string | undefined {
  let [depth, values] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text.charCodeAt(at);
    if (sign === QUOTE) at = endOfString(text, at);
    else if (sign === CLOSE_LIST || sign === CLOSE_OBJECT) depth--;
    else if (sign === COMMA || sign === OPEN_LIST || sign === OPEN_OBJECT) {
      if (sign !== COMMA && ++depth > MAX_JSON_DEPTH) return `nested more than ${MAX_JSON_DEPTH} deep`;
      if (++values > maxValues) return `made of more than ${maxValues} values`;
    }
  }
  return undefined;
}

/** Undefined if the text is not JSON. The parser's own error would quote it. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
