import type { Problem } from "./session/api.js";

/** Everything that the booth says to a voter. */
export const words = {
  booth: "Voting",
  trial: "Trial election",
  loading: "Loading the election…",
  tryAgain: "Try again",
  contact: (contact: string): string => `Questions: ${contact}`,

  signIn: "Sign in to vote",
  closesAt: (time: string): string => `Voting closes on ${time}.`,
  opensAt: (time: string): string => `Voting opens on ${time}, once the organiser has opened it.`,
  codeLabel: "Voting code",
  codeHint: "It is in your invitation: 25 letters and digits.",
  start: "Continue",

  step: (step: number, steps: number): string => `Step ${step} of ${steps}`,
  hasVoted: "You have voted before. If you cast a new vote, it replaces the earlier one.",
  rule(min: number, max: number): string {
    if (max === 1) return min === 1 ? "Choose one." : "Choose one, or leave this blank.";
    if (min === max) return `Choose ${max}.`;
    return min === 0 ? `Choose up to ${max}.` : `Choose between ${min} and ${max}.`;
  },
  chosen: (count: number, max: number): string => `${count} of ${max} chosen`,
  tooMany: (max: number): string => `You can choose at most ${max}. Untick one to choose another.`,
  tooFew: (min: number): string => `Choose at least ${min} to continue.`,
  search: "Search the list",
  noMatch: "Nothing matches your search.",
  clear: "Clear my choice",
  next: "Continue",
  back: "Back",

  consent:
    "This device is slow, so the election's helper servers can do part of the work; they could learn your vote only if all of them worked together.",
  consentYes: "Use the helper servers",
  consentNo: "Keep everything on this device",

  review: "Check your choices",
  notCastYet: "Your vote is not cast yet.",
  change: "Change",
  blank: "Left blank",
  preparing: "Getting your ballot ready…",
  tracker: "Ballot tracker",
  cast: "Cast my vote",
  casting: "Sending…",

  send: "Send and show my return codes",
  onlyOnce: "You can send your ballot only once. You will then compare its codes with your code sheet, and confirm.",

  compare: "Compare these codes with your code sheet",
  compareDetail: "Your vote counts only once you confirm it. Each code must stand next to your choice on the sheet.",
  compareAgain:
    "You sent your ballot earlier, and it counts only once you confirm it. Every option that you chose must have its code here. Any other code must be a blank's.",
  fetchingCodes: "Getting your return codes…",
  noCodesYet: "Your vote is not cast yet",
  sentEarlier: "You have sent a ballot already",
  closedLookUp: "If you voted, you can sign in to see whether your vote counts.",
  nthCode: (n: number): string => `Code ${n}`,
  nthBlank: (n: number): string => `Blank ${n}`,
  ifWrong: "If a code is missing or different, do not confirm. Tell the organiser.",
  confirmationLabel: "Confirmation code",
  confirmationHint: "It is in step 3 of your code sheet: 25 letters and digits.",
  confirm: "Confirm and cast my vote",
  confirmed: "You have voted already",
  confirmedDetail: "Enter your confirmation code to see your finalisation code and your receipt again.",
  showFinalisation: "Show my finalisation code",
  finalisation: "Finalisation code",
  finalisationDetail: "It must match step 4 of your code sheet. If it does not, tell the organiser.",

  done: "Your vote has been cast",
  doneDetail: "The ballot box has stored it and signed a receipt. You can close this page.",
  doneWithCode: "One last check: compare the code below with your code sheet.",
  receipt: "Your receipt",
  receiptDetail: "The tracker identifies your ballot in the public record. It does not show how you voted.",
  storedAt: "Stored",
  entry: "Entry in the record",
  save: "Save the receipt",
  print: "Print",

  problems: {
    "wrong-length": "A voting code has 25 letters and digits. Check that you have entered all of it.",
    "wrong-character": "A voting code has only letters, digits and dashes. Check what you have entered.",
    mistyped: "That code has a typing mistake. Compare it with your invitation.",
    "unknown-election": "There is no election at this address. Open the link in your invitation again.",
    "wrong-election": "This is not the election that your link was made for. Do not vote here. Tell the organiser.",
    "incomplete-link": "Part of your voting link is missing. Copy the whole link from your invitation.",
    "not-open": "Voting has not opened yet.",
    closed: "Voting has closed. No more votes can be cast.",
    "unknown-credential": "This code is not valid for this election. If you were sent a newer one, use that.",
    "too-many-votes": "This vote was not cast, because you cannot vote again. Your earlier vote still counts.",
    superseded: "This vote is not cast yet: another was cast with your code a moment ago. Cast again to replace it.",
    "already-sent":
      "This ballot was not taken, because one has been sent with your code already. Reload the page and sign in again.",
    "codes-unreachable":
      "Your ballot is stored, but its return codes cannot be fetched just now. Try again, or sign in again later.",
    "no-codes":
      "There are no return codes for the ballot that this device sent, so it will not count. Do not enter your confirmation code. Tell the organiser.",
    "closed-unconfirmed": "Voting has closed. Your ballot was not confirmed in time, so it does not count.",
    "bad-confirmation-code": "That is not your confirmation code. Compare it with step 3 of your code sheet.",
    "not-confirmed":
      "No finalisation code came back, so your vote may not be cast. Check your connection and confirm again.",
    "kernel-unavailable": "That kernel cannot run in this browser. Choose another.",
    "no-randomness": "This browser needs more randomness. Move the pointer or scroll for a while, then try again.",
    unreachable: "The ballot box cannot be reached. Check your connection and try again.",
    "no-receipt": "No receipt came back, so your vote may not be cast. Check your connection and cast it again.",
    refused: "The ballot box refused the ballot, so your vote is not cast. Reload the page, or tell the organiser.",
    "device-failed": "Something went wrong on this device, and your vote is not cast. Reload the page and try again.",
  } satisfies Record<Problem, string>,
};

/** A time in words, with its zone. */
export function timeIn(timeZone: string, instant: string): string {
  const date = { weekday: "long", day: "numeric", month: "long", year: "numeric" } as const;
  const format = { ...date, hour: "2-digit", minute: "2-digit", timeZoneName: "short" } as const;
  try {
    return new Date(instant).toLocaleString("en-GB", { ...format, timeZone });
  } catch {
    // An older browser may not know the zone. The text then names the device's own.
    return new Date(instant).toLocaleString("en-GB", format);
  }
}
