import { isPlain } from "../contests/contest-kinds.js";
import type { BallotFrame, Scheme } from "../schemes/scheme.js";

export const hasParts = ({ contests }: Pick<BallotFrame, "contests">): boolean => !contests.every(isPlain);

/** The scheme for ballots that may also have parts. Their code is loaded only for a ballot that has one. */
export const withParts = (plain: Scheme & Required<Pick<Scheme, "encryptAgain">>): Scheme => ({
  async prepare(context, frame, options, voter) {
    const prepare = (own: BallotFrame, ownOptions: typeof options) => plain.prepare(context, own, ownOptions, voter);
    if (!hasParts(frame)) return prepare(frame, options);
    return (await import("./prepare.js")).prepareWithParts(context, frame, options, prepare);
  },
  async encryptAgain(engine, frame, ballotNonce, marks) {
    const encrypt = (own: BallotFrame, ownMarks: typeof marks) =>
      plain.encryptAgain(engine, own, ballotNonce, ownMarks);
    if (!hasParts(frame)) return encrypt(frame, marks);
    return (await import("./prepare.js")).encryptAgainWithParts(engine, frame, ballotNonce, marks, encrypt);
  },
  async verifyBallot(engine, frame, content) {
    const verify = (own: BallotFrame, ownContent: unknown) => plain.verifyBallot(engine, own, ownContent);
    if (!hasParts(frame)) return verify(frame, content);
    return (await import("./verify.js")).verifyWithParts(engine, frame, content, verify);
  },
});
