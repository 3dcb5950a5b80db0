import { chunks, inverses, product } from "@ostrakon/crypto-lib";
import { countsFrom } from "../../../choices.js";
import { selectedIn } from "../../../contests/answer.js";
import { contestsOf } from "../../../manifest/manifest.js";
import { voteKey } from "../../../schemes/mixed/content.js";
import { decodeChoices } from "../../../schemes/mixed/layout.js";
import { layoutOf } from "../schemes/layout.js";
import type { DecryptedBallot, Result } from "../../../tally/result-body.js";
import type { ShuffledRound } from "./mix.js";

/** This many rows share one modular inversion. Between two batches, other work on the thread gets a turn. */
const ROWS_AT_ONCE = 128;

export async function* openBallots({ election, ballots, mix }: ShuffledRound): AsyncIterable<DecryptedBallot> {
  const { group, parts } = voteKey(election);
  const quorum = [...mix.factors.values()];
  let row = 0;
  for (const { group: voterGroup } of ballots) {
    const layout = layoutOf(election.manifest, contestsOf(election.manifest, voterGroup));
    for (const rows of chunks(mix.lists.get(voterGroup) ?? [], ROWS_AT_ONCE)) {
      const masks = rows.flatMap((_, i) =>
        parts.map((_, j) =>
          product(
            group,
            quorum.map((own) => own[row + i][j]),
          ),
        ),
      );
      for (const [i, unmasks] of chunks(inverses(group, masks), parts.length).entries()) {
        const plaintexts = rows[i].betas.map((beta, j) => group.mul(beta, unmasks[j]));
        yield {
          group: voterGroup,
          plaintexts: plaintexts.map((m) => m.toString(16)),
          choices: decodeChoices(layout, plaintexts),
        };
      }
      row += rows.length;
      await new Promise((resume) => setTimeout(resume));
    }
  }
}

export async function countBallots(round: ShuffledRound): Promise<Result> {
  const counts = countsFrom(round.election.manifest.contests, () => 0);
  let invalid = 0;
  for await (const { choices } of openBallots(round)) {
    if (!choices) invalid++;
    for (const [contest, options] of Object.entries(choices ?? {}))
      for (const option of selectedIn(options)) counts[contest][option]++;
  }
  return { counts, invalid };
}
