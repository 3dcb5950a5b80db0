import { certificatePolicyOf, Refusal } from "@ostrakon/protocol";
import { checkBallot, compareVoter, readChallenge } from "@ostrakon/protocol/verification";
import type { Challenge, CheckedBallot } from "@ostrakon/protocol/verification";
import { BoxClient } from "@ostrakon/transport/http";
import { checkJson, checkText, type BallotCheck } from "../reports/ballot-check.js";
import { withContext } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { ask, hasTerminal } from "../terminal/prompts.js";
import { printableJson } from "../terminal/printable.js";
import { parseFingerprint, parseTracker } from "../typed-hashes.js";

export interface CheckBallotFlags {
  readonly tracker?: string;
  readonly fingerprint?: string;
  readonly identity?: string;
  readonly json?: boolean;
}

interface Expected extends Omit<CheckBallotFlags, "json"> {
  readonly secondLine?: string;
}

const MAX_INPUT_BYTES = 2 ** 16;

/** The link, and after it any line that names the voter. */
async function readInputLines(): Promise<string[]> {
  if (hasTerminal()) return [await ask("Paste the link from the booth (it is not shown): ", { hidden: true })];
  let input = Buffer.alloc(0);
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    input = Buffer.concat([input, chunk]);
    if (input.length > MAX_INPUT_BYTES) throw new UsageError("Standard input is far longer than a link.");
  }
  const lines = input
    .toString()
    .split("\n")
    .filter((line) => line.trim());
  if (lines.length <= 2) return lines;
  throw new UsageError("Standard input takes two lines at most: the link, and your voting code, address or id.");
}

function parseChallenge(text: string): Challenge {
  const link = text.trim();
  if (!link) throw new UsageError("No link was given. Copy it from under the booth's QR code.");
  try {
    return readChallenge(link);
  } catch (error) {
    throw error instanceof Refusal ? new UsageError(error.message) : error;
  }
}

async function askForVoter(kind: string | undefined): Promise<string | undefined> {
  if (!hasTerminal()) return undefined;
  const what = kind ? `The ${kind} in your certificate` : "Your voting code (it is not shown)";
  return (await ask(`${what}, or Enter to skip: `, { hidden: !kind })).trim() || undefined;
}

/** Whether the ballot is the caller's own. Undefined if the caller does not say who they are. */
async function checkVoter(ballot: CheckedBallot, { identity, secondLine }: Expected): Promise<boolean | undefined> {
  const kind = certificatePolicyOf(ballot.manifest)?.identity;
  if (identity !== undefined && !kind) {
    throw new UsageError(
      "This election has voting codes, so leave out --identity. Give your code when asked, or on the line after the link.",
    );
  }
  const typed = identity ?? secondLine ?? (await askForVoter(kind));
  if (typed === undefined) return undefined;
  const found = compareVoter(ballot, typed);
  if (found !== "unreadable") return found === "same-voter";
  throw new UsageError(
    kind
      ? `Give the whole ${kind} that your certificate states.`
      : "The voting code is mistyped or cut off. Give the code alone, without the rest of the link.",
  );
}

async function check(challenge: Challenge, expected: Expected): Promise<BallotCheck> {
  const { tracker, fingerprint } = expected;
  // Compare this first, so that no request goes to a box that a cheating booth has chosen.
  if (fingerprint && fingerprint !== challenge.fingerprint) {
    const detail = `The link is for another election than your invitation. Its fingerprint is ${challenge.fingerprint}.`;
    return { failure: { problem: "other-election", detail } };
  }
  const ballot = await withContext(({ engine }) =>
    checkBallot(engine, new BoxClient(challenge.boxUrl, fetch), challenge),
  );
  if ("problem" in ballot) {
    if (ballot.problem === "unknown-election") throw new UsageError(ballot.detail);
    return { failure: ballot };
  }
  const own = await checkVoter(ballot, expected);
  const compared = { tracker: tracker !== undefined, fingerprint: fingerprint !== undefined, voter: own !== undefined };
  if (tracker && tracker !== ballot.tracker) {
    const detail =
      "The tracker differs from the one that you gave: the booth's ballot is not the one that it has opened.";
    return { ballot, compared, failure: { problem: "other-tracker", detail } };
  }
  if (own !== false) return { ballot, compared };
  const detail = "The ballot was made for another voter than the one that you gave.";
  return { ballot, compared, failure: { problem: "other-voter", detail } };
}

export async function checkBallotCommand(link: string | undefined, flags: CheckBallotFlags): Promise<void> {
  const tracker = parseTracker(flags.tracker);
  const fingerprint = parseFingerprint(flags.fingerprint);
  const lines = link === undefined ? await readInputLines() : [link];
  const [{ identity }, secondLine] = [flags, lines.at(1)];
  const challenge = parseChallenge(lines.at(0) ?? "");
  if (identity !== undefined && secondLine) throw new UsageError("Give either --identity or a second line, not both.");
  const outcome = await check(challenge, { tracker, fingerprint, identity, secondLine });
  console.log(flags.json ? printableJson(checkJson(outcome)) : checkText(outcome));
  process.exitCode = outcome.failure ? EXIT.failed : EXIT.fine;
}
