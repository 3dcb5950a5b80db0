import { counted, listInWords } from "@ostrakon/intl";
import { clockFaultIn, guardianLinkOf, membersOf, needsCode, type OfficeContext } from "@ostrakon/office";
import type { Status } from "@ostrakon/protocol";
import { hasCertificates } from "./desk.js";

const ATTEND = 'with "ostrakon guardian attend" or on their page';

const namesOf = (guardians: Status["guardians"]): string => listInWords(guardians.map(({ name }) => name));

async function beforeVoting(desk: OfficeContext, { guardians }: Status): Promise<string[]> {
  const { count } = desk.office.manifest.guardians;
  if (guardians.length === 0) {
    return [
      `Next: send this link to ${count === 1 ? "the guardian" : `each of the ${count} guardians`}, who will send you a card.`,
      `  ${guardianLinkOf(desk)}`,
      "With all the cards, run: ostrakon election appoint CARD...",
    ];
  }
  const awaited = guardians.filter((guardian) => guardian.awaited);
  const hasVoters = (await desk.store.voters()).length > 0;
  if (awaited.length === 0) return [hasVoters ? "Next: ostrakon election open" : "Next: ostrakon voters import FILE"];
  return [
    `Next: the guardians make the key, ${ATTEND}. It is the turn of ${namesOf(awaited)}.`,
    hasVoters
      ? "When they are done, run: ostrakon election open"
      : "Meanwhile you can run: ostrakon voters import FILE",
  ];
}

async function duringVoting(desk: OfficeContext, { now, closes }: Status): Promise<string[]> {
  if (now >= closes) return ["Next: voting has ended, so run: ostrakon election close"];
  const without = (await membersOf(desk)).filter(needsCode);
  if (without.length === 0)
    return ["Next: remind voters with ostrakon codes remind. After the closing time, run: ostrakon election close"];
  const mail = "  ostrakon codes mail --smtp URL --from ADDRESS";
  return [
    `Next: get ${hasCertificates(desk) ? "the voting link" : "their codes"} to the ${counted(without.length, "voter")} without one, in any of these ways.`,
    "  ostrakon codes print FOLDER",
    "  ostrakon codes export FILE",
    ...(without.some(({ listed }) => listed.email)
      ? [desk.office.manifest.codeService ? `${mail} --attach-sheets` : mail]
      : []),
  ];
}

function afterVoting({ office }: OfficeContext, { guardians, quorum }: Status): string[] {
  const awaited = namesOf(guardians.filter((guardian) => guardian.awaited));
  if (quorum && !awaited) return ["Next: the ballot box is counting. See the result with: ostrakon election status"];
  const { count, quorum: needed } = office.manifest.guardians;
  if (quorum) {
    const anew = `If one cannot come, begin anew with others: ostrakon election tally${" --guardian NAME".repeat(needed)}`;
    return [`Next: the guardians decrypt, ${ATTEND}. It is the turn of ${awaited}.`, ...(count > needed ? [anew] : [])];
  }
  if (guardians.filter(({ attested }) => attested).length >= needed) return ["Next: ostrakon election tally"];
  return [
    `Next: the guardians check and sign the closed board, ${ATTEND}. Yet to sign: ${awaited}.`,
    `When ${needed} ${needed === 1 ? "has" : "have"} signed, run: ostrakon election tally`,
  ];
}

/** What the officer does next, whichever command was the last. */
export async function nextStep(desk: OfficeContext, status: Status): Promise<string[]> {
  if (clockFaultIn(desk, status) && status.phase !== "counted")
    return ["Next: have the wrong clock put right, and then run: ostrakon election status"];
  if (status.phase === "setup") return beforeVoting(desk, status);
  if (status.phase === "open") return duringVoting(desk, status);
  if (status.phase === "closed") return afterVoting(desk, status);
  return ["Next: save the record and verify it, before you announce the result: ostrakon election export FOLDER"];
}
