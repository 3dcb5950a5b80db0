import { range } from "@ostrakon/crypto-lib";
import type { Draft } from "@ostrakon/office";
import type { Contest, Text } from "@ostrakon/protocol";

const en = (text: string): Text => ({ en: text });

const referendum: Contest = {
  id: "referendum",
  title: en("Should the club build a new boathouse?"),
  type: "yes-no",
  seats: 1,
  choose: { min: 0, max: 1 },
  options: ["Yes", "No"].map((answer) => ({ id: answer.toLowerCase(), name: en(answer) })),
};

const board: Contest = {
  id: "board",
  title: en("Who should sit on the board?"),
  seats: 2,
  choose: { min: 0, max: 2 },
  options: ["Ada", "Bo", "Cy", "Dee", "Eli"].map((name) => ({ id: name.toLowerCase(), name: en(`${name} Example`) })),
};

const PARTIES = ["Amber", "Birch", "Cedar", "Delta", "Ember", "Fjord", "Grove", "Heath", "Inlet", "Juniper"];

const assembly: Contest = {
  id: "assembly",
  title: en("Who should sit in the assembly?"),
  seats: 10,
  choose: { min: 0, max: 10 },
  options: range(250).map((i) => ({
    id: `c${i + 1}`,
    name: en(`Candidate ${i + 1}`),
    party: en(`${PARTIES[Math.floor(i / 25)]} List`),
  })),
};

/** One party, then `seats` of the parties' candidates. */
function council(id: string, name: string, seats: number, candidatesPerParty: number): Contest[] {
  const parties = PARTIES.slice(0, 4).map((party) => ({ id: party.toLowerCase(), name: en(`${party} List`) }));
  const candidates = parties.flatMap((party) =>
    range(candidatesPerParty).map((i) => ({
      id: `${party.id}-${i + 1}`,
      name: en(`${party.name.en.replace("List", "candidate")} ${i + 1}`),
      party: party.name,
    })),
  );
  return [
    {
      id: `${id}-party`,
      title: en(`Which party for the ${name}?`),
      seats: 1,
      choose: { min: 0, max: 1 },
      options: parties,
    },
    { id, title: en(`Who should sit on the ${name}?`), seats, choose: { min: 0, max: seats }, options: candidates },
  ];
}

const optionsOf = (...names: string[]): Contest["options"] =>
  names.map((name) => ({ id: name.split(" ")[0].toLowerCase(), name: en(name) }));

const union: Contest[] = [
  {
    id: "council",
    title: en("Who should sit on the student council?"),
    type: "ranked",
    method: "stv",
    seats: 2,
    choose: { min: 0, max: 5 },
    ties: "lot",
    options: [
      ...optionsOf("Flo Example", "Gus Example", "Hal Example", "Ida Example"),
      { id: "reopen", name: en("Re-open nominations"), reopen: true },
    ],
  },
  {
    id: "campaign",
    title: en("Which campaign should come first?"),
    type: "ranked",
    method: "schulze",
    seats: 1,
    choose: { min: 0, max: 3 },
    options: optionsOf("Rents", "Night buses", "Library hours"),
  },
  {
    id: "charity",
    title: en("How do you rate these as our charity of the year?"),
    type: "score",
    method: "majority-judgment",
    grades: ["Poor", "Fair", "Good", "Excellent"].map(en),
    seats: 1,
    choose: { min: 0, max: 3 },
    options: optionsOf("Food bank", "River clean-up", "Night shelter"),
  },
  {
    id: "welfare",
    title: en("Who should be the welfare officer?"),
    seats: 1,
    choose: { min: 0, max: 1 },
    writeIns: 1,
    options: optionsOf("Jo Example"),
  },
];

/** Its dates are set when it opens. */
const draft = (title: string, description: string, contests: Contest[]): Draft => ({
  languages: ["en"],
  title: en(title),
  description: en(description),
  timezone: new Intl.DateTimeFormat().resolvedOptions().timeZone || "UTC",
  opens: "",
  closes: "",
  scheme: "homomorphic",
  group: "ristretto255",
  guardians: { count: 3, quorum: 2 },
  expServers: [],
  credentials: [{ kind: "code" }],
  maxWeight: 1,
  // A visitor who votes alone should still see a result.
  minimumBallots: 1,
  weightedTotals: "covered",
  voterGroups: [{ id: "all", contests: contests.map(({ id }) => id) }],
  contests,
});

/** The elections that are open when the demo prints its links. */
export function demoDrafts(expServers: string[]): Draft[] {
  return [
    draft("Rowing club election", "A referendum, and two seats on the board.", [referendum, board]),
    {
      ...draft("Assembly election", "Ten seats and 250 candidates, in a group whose work can be outsourced.", [
        assembly,
      ]),
      group: "electionguard4096",
      expServers,
    },
    {
      ...draft(
        "Town election, with return codes",
        "The test election of Scytl's paper: one party and 5 candidates, then one party and 41 candidates.",
        [...council("executive", "executive", 5, 3), ...council("council", "town council", 41, 15)],
      ),
      scheme: "return-codes",
      group: "ffdhe2048",
      exponents: "short",
      expServers,
    },
  ];
}

export const unionDraft = (): Draft =>
  draft("Students' union election", "Two rankings, grades, and a name to write in.", union);
