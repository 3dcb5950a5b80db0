import { traitsOf } from "@ostrakon/protocol";
import type { Draft } from "./draft.js";
import { formatLocalTime, parseTimeZone } from "./local-time.js";

const DAY_MS = 86_400_000;
const SERVERS_CHANGE_GROUP = `
# Few elections need them. With them the group is a modular one in place of the much quicker ristretto255, so
# decide before the guardians join.`;
const MORE_KINDS = `
  # A ranking. The method is irv for one seat and stv for more, or write meek or schulze.
  # reopen adds "Re-open nominations", which can win. ties: lot draws lots where a tie would be reported.
  # - id: council
  #   type: ranked
  #   title: Who should sit on the council?
  #   seats: 2
  #   reopen: true
  #   ties: lot
  #   options: [Di Example, Ed Example, Flo Example]

  # A score from 0 to 5 for each option. With method: majority-judgment, the grades go from Reject to Excellent.
  # - id: charity
  #   type: score
  #   title: Which charity should we support?
  #   options: [Food bank, Night shelter]

  # With write-ins, a voter may write a name that is not listed.
  # - id: auditor
  #   title: Who should audit the accounts?
  #   write-ins: true
  #   options: [Gus Example]
`;

/** An election file to begin from. It opens three weeks after `now`, for one week. */
export function starterFile(scheme: Draft["scheme"], timeZone: string | undefined, now: Date): string {
  const found = parseTimeZone(timeZone ?? "");
  const zone = "zone" in found ? found.zone : "UTC";
  const [opens, closes] = [21, 28].map((days) => formatLocalTime(now.getTime() + days * DAY_MS, zone).slice(0, 10));
  const weights = `
# If some voters count for more than others, the most that one counts for. Each one's weight is in the voter list.
# max-weight: 10
# Totals of unequal weights can show how somebody voted. With covered, such totals are never decrypted: a yes-no
# contest then gives only its outcome, and an election with any other contest does not open. With always, they are
# published, and voters are told so.
# weighted-totals: covered
`;
  return `# A line that begins with # is a comment. Indent with spaces, as below.

title: Annual election ${closes.slice(0, 4)}
# description: A few words for the first page of the ballot.
# contact: secretary@example.org

# Times are on the 24-hour clock, in this zone. In place of a time, opens can be "now", for voting to begin as soon
# as you open the election, or "on cue", for it to wait until you start it.
timezone: ${zone}
opens: ${opens} 09:00
closes: ${closes} 17:00

# Guardians hold the key between them. Here any two of the three can decrypt, so one lost key does no harm.
guardians: { count: 3, quorum: 2 }

# homomorphic: only the sums are decrypted, wherever the method allows. Take this unless you need another.
# mixed: each contest's votes are shuffled, and then published.
# return-codes: as mixed, and voters check their ballot against a printed sheet.
scheme: ${scheme}

# Slow devices can hand work to servers that independent operators run.${traitsOf({ scheme }).tally === "sums" ? SERVERS_CHANGE_GROUP : ""}
# exp-servers: [https://exp.example.org, https://exp.example.net]

# A contest with fewer ballots than this is never decrypted, since its result could show how somebody voted.
# minimum-ballots: 3

# Nothing is decided unless this share of the voters takes part. A contest can also have its own.
# turnout: 25%

# For several languages, list them, and write a text as { en: Board, de: Vorstand }.
# languages: [en, de]
${traitsOf({ scheme }).tally === "sums" ? weights : ""}
# If not everybody votes on everything. Each voter's group is in the voter list.
# voter-groups:
#   - { id: members, contests: [statutes, board, venue] }
#   - { id: guests, contests: [venue] }

contests:
  # A question, which is accepted or rejected.
  - id: statutes
    type: yes-no
    title: Do you accept the new statutes?
    # Of the ballots that are not blank. Or: 2/3 of ballots, more than 1/2 of eligible voters.
    majority: 2/3
    # Offers a blank vote, which is counted and wins nothing.
    blank: true

  # An election. seats is how many win, and choose is how many a voter marks.
  # If "None of the above" or "Re-open nominations" should be able to win, list it under options.
  - id: board
    title: Who should sit on the board?
    seats: 2
    choose: { min: 1, max: 2 }
    blank: true
    options:
      - Ada Example
      - Bo Example
      - { name: Cy Example, description: Treasurer for the last two years }

  # Approval: a voter marks any number of options.
  - id: venue
    type: approval
    title: Which places suit you for the next meeting?
    options: [Boathouse, Town hall, Online]
${traitsOf({ scheme }).hasReturnCodes ? "" : MORE_KINDS}`;
}
