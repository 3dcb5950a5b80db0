/** What a tab knows of one voter's vote, and the status of the vote that follows from it. */
import type { Overview, VoteQuery, VoteReport, StoredBallot } from "./session/api.js";

/** The part that outlasts a reload. It shows no choice, and lets nobody vote. */
export interface SavedKnowledge {
  /** The voter's public credential. */
  readonly voter: string;
  /** The tracker of the voter's last ballot, according to the box's latest answer. */
  readonly replaces?: string;
  /** Trackers of ballots that were sent and that the box may have, or may yet take. All follow `replaces`. */
  readonly unanswered?: readonly string[];
  /** How many confirmations were sent that the box may have, or may yet take. */
  readonly confirmations?: number;
  /** The tracker of the ballot that this tab sent last. */
  readonly latest?: string;
  /** The voter has gone on to other choices since `latest`. */
  readonly changed?: boolean;
  /** The tracker of the last ballot from this tab that the box is known to have stored. */
  readonly own?: string;
  /** The tracker of the voter's last ballot, if the office has annulled it. `replaces` is then undefined. */
  readonly annulled?: string;
}

export interface Knowledge extends SavedKnowledge {
  /** Undefined until the box has answered, and after a refusal has shown that its answer is out of date. */
  readonly lastAnswer?: {
    readonly last?: StoredBallot;
    /** Nothing has been sent since the request, and the answer was not delayed. */
    readonly isFresh: boolean;
    readonly isFinal?: boolean;
  };
}

/** A ballot that counts. */
export type CastVote = Required<StoredBallot>;

/** Does a vote of this voter's count? Every sentence about the vote follows from this. */
export type VoteStatus =
  | { readonly is: "none"; readonly isUnconfirmed: boolean }
  /** The voter's last ballot, or the whole election. No vote counts. */
  | { readonly is: "annulled" | "cancelled" }
  | { readonly is: "counts"; readonly vote: CastVote }
  /** A vote from this tab was stored, and `vote` counts in its place. */
  | { readonly is: "replaced"; readonly vote: CastVote }
  /** `sent` may be on its way. With `isAbsent`, the box has since said that it does not have it so far. */
  | { readonly is: "unknown"; readonly sent?: "ballot" | "confirmation"; readonly isAbsent: boolean };

export function voteStatusOf(
  { unanswered, confirmations, own, annulled, lastAnswer }: Knowledge,
  { voting, cancellation }: Overview,
): VoteStatus {
  if (cancellation) return { is: "cancelled" };
  const sent = unanswered?.length ? "ballot" : confirmations ? "confirmation" : undefined;
  if (sent || !lastAnswer) return { is: "unknown", sent, isAbsent: voting === "open" && lastAnswer?.isFresh === true };
  const { last, isFinal } = lastAnswer;
  if (last?.counted) {
    const is = own === undefined || own === last.ballot.tracker ? "counts" : "replaced";
    return { is, vote: { ...last, counted: last.counted } };
  }
  // The box may still be checking a ballot that came from another tab just in time.
  if (voting === "closed" && !isFinal) return { is: "unknown", isAbsent: false };
  return annulled ? { is: "annulled" } : { is: "none", isUnconfirmed: last !== undefined };
}

export function needsLookUp(knowledge: Knowledge, overview: Overview): boolean {
  const { isFresh, isFinal } = knowledge.lastAnswer ?? {};
  const { is } = voteStatusOf(knowledge, overview);
  return is !== "cancelled" && (is === "unknown" || !isFresh || (overview.voting === "closed" && !isFinal));
}

export const queryOf = ({ voter, own, unanswered = [], latest, replaces, annulled }: Knowledge): VoteQuery => ({
  voter,
  trackers: [own ?? [], unanswered, latest ?? []].flat(),
  lastKnown: replaces ?? annulled,
});

export const savedPartOf = (knowledge: Knowledge): SavedKnowledge =>
  ({ ...knowledge, lastAnswer: undefined }) as SavedKnowledge;

export const markedStale = (knowledge: Knowledge): Knowledge => ({
  ...knowledge,
  lastAnswer: knowledge.lastAnswer && { ...knowledge.lastAnswer, isFresh: false },
});

const without = (tracker: string, { unanswered = [] }: Knowledge): string[] =>
  unanswered.filter((each) => each !== tracker);

export const afterSending = (knowledge: Knowledge, tracker: string): Knowledge => ({
  ...markedStale(knowledge),
  unanswered: [...without(tracker, knowledge), tracker],
  latest: tracker,
  changed: undefined,
});

/** A refusal settles this ballot, but says nothing of any other. */
export const afterRefusal = (knowledge: Knowledge, tracker: string): Knowledge => ({
  ...knowledge,
  unanswered: without(tracker, knowledge),
  lastAnswer: undefined,
});

/** `change` is 1 when a confirmation is sent, and -1 when it is refused. */
export const afterConfirming = (knowledge: Knowledge, change: 1 | -1): Knowledge => ({
  ...(change > 0 ? markedStale(knowledge) : knowledge),
  confirmations: Math.max(0, (knowledge.confirmations ?? 0) + change),
});

/** The box takes a ballot only if it follows the voter's last one, so once that changes, no unanswered one can be taken. */
export function afterReport(knowledge: Knowledge, report: VoteReport, isFresh = true): Knowledge {
  const { overview, last, own, annulled } = report;
  const { isFinal } = overview;
  const replaces = last?.ballot.tracker;
  // A first ballot that was stored and annulled between two answers leaves `replaces` as it was.
  const unanswered = knowledge.unanswered?.filter((tracker) => !annulled?.stored.includes(tracker));
  return {
    ...knowledge,
    replaces,
    own,
    annulled: annulled?.tracker,
    unanswered: isFinal || replaces !== knowledge.replaces ? undefined : unanswered,
    confirmations: isFinal || last?.counted ? undefined : knowledge.confirmations,
    lastAnswer: { last, isFresh, isFinal },
  };
}
