/** Whose codes leave the office as files, to print or for a mail merge, and the note that they have. */
import type { OfficeContext } from "../storage/desk.js";
import { findMembers, membersOf, type Member } from "../members.js";
import { OfficeError } from "../office-error.js";
import { needsCode, PAPER, standingOf } from "./standing.js";

/** Without any of these: the voters who have not been given their code yet. */
export interface Selection {
  readonly all?: boolean;
  readonly notVoted?: boolean;
  readonly voters?: readonly string[];
}

export async function notVotedAmong({ box, office }: OfficeContext, members: readonly Member[]): Promise<Member[]> {
  const voted = new Set((await box.turnout(office.manifest.id)).voted);
  return members.filter(({ number = 0 }) => !voted.has(number));
}

export async function selectMembers(desk: OfficeContext, { all, notVoted, voters }: Selection): Promise<Member[]> {
  const members = await membersOf(desk);
  const named = voters && findMembers(members, voters);
  const pending = named?.find(({ enrolled }) => !enrolled);
  if (pending) throw new OfficeError(`${pending.listed.id} has no code on the roll yet.`);
  if (named) return named;
  const entitled = members.filter((member) => member.enrolled && standingOf(member) !== "withheld");
  if (notVoted) return notVotedAmong(desk, entitled);
  return all ? entitled : entitled.filter(needsCode);
}

/** Call it once the files are whole. */
export const recordOnPaper = ({ store }: OfficeContext, members: readonly Member[], file: string): Promise<void> =>
  store.record(members.map(({ key, serial }) => ({ voter: key, serial, way: PAPER, state: "sent", detail: file })));
