import { contestKindOf, tallyOf, type DecryptedBallot, type Manifest } from "@ostrakon/protocol";

/**
 * A row for each decrypted vote in one contest, or in format 1 for each whole ballot, and a column for each option: 1 or
 * 0, or its rank. Every text in it is made of ids, which hold no comma or quote and cannot begin a formula.
 */
export function* ballotsCsv(manifest: Manifest, ballots: readonly DecryptedBallot[]): Iterable<string> {
  const contests = manifest.contests.filter((contest) => tallyOf(manifest, contest) === "shuffled");
  const line = (cells: readonly (string | number)[]): string => `${cells.join(",")}\r\n`;
  const columns = contests.flatMap((contest) => contest.options.map((option) => `${contest.id}/${option.id}`));
  const origin = manifest.format === 1 ? ["ballot", "voter group"] : ["vote", "contest"];
  // Without the mark, spreadsheets misread ids that are not ASCII.
  yield `\ufeff${line([...origin, "valid", ...columns, "plaintexts"])}`;
  for (const [i, { group = "", contest, choices, plaintexts }] of ballots.entries()) {
    const marks = contests.flatMap((each): (number | string)[] =>
      choices && Object.hasOwn(choices, each.id)
        ? contestKindOf(each).encode(each, choices[each.id])
        : each.options.map(() => ""),
    );
    const undecoded = choices ? "" : plaintexts.map((hex) => `0x${hex}`).join(" ");
    yield line([i + 1, contest ?? group, choices ? "yes" : "no", ...marks, undecoded]);
  }
}
