/** The team of guardians that an election names (docs/protocol.md, "Teams"). */
import { capacityOf, groups } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import {
  isPlain,
  isShuffled,
  keysNeededBy,
  newSigningKey,
  traitsOf,
  type Manifest2,
  type SigningKey,
  type Team,
} from "@ostrakon/protocol";
import { hasIdleExpServers } from "./election-file/default-group.js";
import type { Draft } from "./election-file/draft.js";
import { problemOf, zoned, type OfficeProblem } from "./office-error.js";

const TERM_MONTHS = 15;
/** A team that is made for an election far ahead must still allow an extension and a run-off. */
const MONTHS_AFTER_CLOSE = 3;
/** Enough for any ranking and for three write-ins, so that a later ballot needs no new ceremony. On a curve they cost little. */
const KEYS_ON_A_CURVE = 10;

/** A team, and the key with which its office takes elections on. That key outlives each election's seed. */
export interface OwnTeam extends Pick<Team, "keys" | "expires"> {
  readonly key: SigningKey;
}

function monthsAfter(time: Date, months: number): string {
  const later = new Date(time);
  later.setUTCMonth(later.getUTCMonth() + months);
  return later.toISOString();
}

/** How many keys a new team makes for this draft. */
export const countTeamKeys = (draft: Draft): number =>
  Math.max(groups[draft.group].kind === "curve" ? KEYS_ON_A_CURVE : 2, keysNeededBy(draft));

export function newTeam(random: Random, draft: Draft, now: Date): OwnTeam {
  const ends = [monthsAfter(now, TERM_MONTHS), monthsAfter(new Date(draft.closes), MONTHS_AFTER_CLOSE)];
  return { key: newSigningKey(random), keys: countTeamKeys(draft), expires: ends.sort()[1] };
}

/** Why the team that `manifest` names cannot serve this draft. Undefined if it can. */
export function findTeamMisfit({ group, guardians, team }: Manifest2, draft: Draft): OfficeProblem | undefined {
  const { count, quorum } = draft.guardians;
  const shuffled = draft.contests.find((contest) => !isPlain(contest) && isShuffled({ ...draft, group }, contest));
  if (shuffled && capacityOf(groups[group]) === 0)
    return problemOf("team-cannot-shuffle", { group, contest: shuffled.id });
  if (draft.group !== group)
    return hasIdleExpServers({ ...draft, group }) && !hasIdleExpServers(draft) && traitsOf(draft).tally === "sums"
      ? problemOf("team-on-curve", { group })
      : problemOf("team-of-other-group", { group, wanted: draft.group });
  if (count !== guardians.count || quorum !== guardians.quorum)
    return problemOf("team-of-other-size", { ...guardians, wantedCount: count, wantedQuorum: quorum });
  const needed = keysNeededBy(draft);
  if (needed > team.keys) return problemOf("team-has-too-few-keys", { keys: team.keys, needed });
  return draft.closes > team.expires ? problemOf("team-term-over", { expires: zoned(draft, team.expires) }) : undefined;
}
