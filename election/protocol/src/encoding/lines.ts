import { demand } from "../refusal.js";

/** This is more than the largest ballot that a manifest allows. */
export const MAX_ENTRY_CHARACTERS = 2 ** 25;
const MAX_BLANK_LINES = 1_000_000;

function refuseZeroBytes(line: string): string {
  demand(!line.includes("\0"), "malformed", "It has zero bytes, so it is damaged or is UTF-16. Save it as UTF-8.");
  return line;
}

/** The lines of UTF-8 that are not blank, without a byte order mark or the spaces and line ends around them. */
export async function* readLines(bytes: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  const decoder = new TextDecoder();
  let unfinished = "";
  let blank = 0;
  for await (const chunk of bytes) {
    const [first, ...rest] = decoder.decode(chunk, { stream: true }).split(/[\r\n]/);
    const lines = [unfinished + first, ...rest];
    demand(
      lines[0].length <= MAX_ENTRY_CHARACTERS,
      "malformed",
      `The entry is longer than ${MAX_ENTRY_CHARACTERS} characters.`,
    );
    unfinished = lines.pop() ?? "";
    const filled = lines.map((line) => line.trim()).filter(Boolean);
    // A server could otherwise keep its reader busy for ever with empty lines.
    blank = filled.length > 0 ? 0 : blank + lines.length;
    demand(blank <= MAX_BLANK_LINES, "malformed", `More than ${MAX_BLANK_LINES} lines in a row are blank.`);
    for (const line of filled) yield refuseZeroBytes(line);
  }
  const last = (unfinished + decoder.decode()).trim();
  if (last) yield refuseZeroBytes(last);
}
