import { selectedIn, type DecryptedBallot, type Manifest } from "@ostrakon/protocol";

/**
 * A row for each decrypted vote in one contest, or in format 1 for each whole ballot, and a column of 1 or 0 for each
 * option. Every text in it is made of ids, which hold no comma or quote and cannot begin a formula.
 */
export function* ballotsCsv({ format, contests }: Manifest, ballots: readonly DecryptedBallot[]): Iterable<string> {
  const line = (cells: readonly (string | number)[]): string => `${cells.join(",")}\r\n`;
  const columns = contests.flatMap((contest) => contest.options.map((option) => `${contest.id}/${option.id}`));
  const origin = format === 1 ? ["ballot", "voter group"] : ["vote", "contest"];
  // Without the mark, spreadsheets misread ids that are not ASCII.
  yield `\ufeff${line([...origin, "valid", ...columns, "plaintexts"])}`;
  for (const [i, { group = "", contest, choices, plaintexts }] of ballots.entries()) {
    const marks = contests.flatMap(({ id, options }) =>
      options.map((option) =>
        choices && Object.hasOwn(choices, id) ? Number(selectedIn(choices[id]).includes(option.id)) : "",
      ),
    );
    const undecoded = choices ? "" : plaintexts.map((hex) => `0x${hex}`).join(" ");
    yield line([i + 1, contest ?? group, choices ? "yes" : "no", ...marks, undecoded]);
  }
}
