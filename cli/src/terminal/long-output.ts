const CHARACTERS_AT_ONCE = 2 ** 16;

/** Resolves once standard output takes more. A failure is for its own handler to report. */
const write = (text: string): Promise<void> =>
  new Promise((resolve) => {
    const hasRoom = process.stdout.write(text, () => {
      resolve();
    });
    if (hasRoom) resolve();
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
