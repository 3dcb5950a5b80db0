const CHARACTERS_AT_ONCE = 2 ** 16;

/**
 * Resolves once the text is written. A failure is for the stream's own handler to report. Going on while the stream has
 * room would be no quicker, and with a fast reader Node would never get to the callbacks, which would keep every text.
 */
const write = (text: string): Promise<void> =>
  new Promise((resolve) => {
    process.stdout.write(text, () => {
      resolve();
    });
  });

/** Prints a text of any length. It waits for a slow reader, or all of the text would pile up in memory. */
export async function printPieces(pieces: Iterable<string>): Promise<void> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < CHARACTERS_AT_ONCE) continue;
    await write(text);
    text = "";
  }
  if (text) await write(text);
}
