import type { Manifest } from "../manifest.js";
import { schemeOf } from "../schemes/schemes.js";
import * as shuffledMoves from "./shuffled/moves.js";
import { decryption } from "./shuffled/decryption-rule.js";
import { isDecrypted } from "./shuffled/mix.js";
import { countBallots, decryptedBallots } from "./shuffled/result.js";
import { shuffle } from "./shuffled/shuffle-rule.js";
import * as sumMoves from "./sums/moves.js";
import { countSums } from "./sums/result.js";
import { commitment, response, reveal } from "./sums/rules.js";
import type { Tally } from "./tally.js";

const TALLIES = {
  sums: {
    rules: { commitment, reveal, response },
    move: sumMoves.nextMove,
    isFinished: ({ responses, quorum }) => responses.size === quorum.length,
    result: countSums,
  },
  shuffled: {
    rules: { shuffle, decryption },
    move: shuffledMoves.nextMove,
    isFinished: isDecrypted,
    result: countBallots,
    ballots: decryptedBallots,
  },
} satisfies Record<string, Tally>;

export const tallyOf = (manifest: Manifest): Tally => TALLIES[schemeOf(manifest).tally];
