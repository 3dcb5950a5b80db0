/**
 * The check that JSON from outside must pass before `JSON.parse`, which would take seconds and hundreds of megabytes
 * over a few megabytes of brackets.
 */

export interface JsonLimits {
  /** How deeply lists and objects may be nested. */
  readonly depth: number;
  /** How many values the text may hold in all. */
  readonly values: number;
}

const [QUOTE, BACKSLASH, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\:,[]{}',
  (sign) => sign.charCodeAt(0),
);

function findClosingQuote(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(end - 1 - backslashes) === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return end;
  }
  return text.length;
}

/** The first limit that the text exceeds, if any. `onKey` gets each key of an object, with its escapes as they stand. */
export function findExceededLimit(
  text: string,
  limits: JsonLimits,
  onKey?: (key: string) => void,
): keyof JsonLimits | undefined {
  let [depth, values, stringStart, stringEnd] = [0, 0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const sign = text.charCodeAt(at);
    if (sign === QUOTE) {
      stringStart = at + 1;
      stringEnd = at = findClosingQuote(text, at);
    } else if (sign === COLON) {
      onKey?.(text.slice(stringStart, stringEnd));
      // Otherwise a run of colons would hand over one long key again and again.
      stringStart = stringEnd;
    } else if (sign === CLOSE_LIST || sign === CLOSE_OBJECT) depth--;
    else if (sign === COMMA || sign === OPEN_LIST || sign === OPEN_OBJECT) {
      if (sign !== COMMA && ++depth > limits.depth) return "depth";
      if (++values > limits.values) return "values";
    }
  }
  return undefined;
}
