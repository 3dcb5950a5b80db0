import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readElectionFile } from "./read.js";

const example = readFileSync(new URL("../../../../examples/board-election.yaml", import.meta.url), "utf8");
const read = (text, encoding = "utf8") => readElectionFile(Buffer.from(text, encoding));

test("fills in the defaults, and reads times in the file's zone", () => {
  expect(read(example).draft).toMatchObject({
    languages: ["en"],
    title: { en: "Board election 2027" },
    opens: "2027-03-01T08:00:00.000Z",
    scheme: "homomorphic",
    group: "ristretto255",
    voterGroups: [{ id: "all", contests: ["statutes", "board"] }],
    contests: [
      { seats: 1, choose: { min: 0, max: 1 }, options: [{ id: "yes", name: { en: "Yes" } }, { id: "no" }] },
      { seats: 2 },
    ],
  });
});

const SERVERS = "exp-servers: [https://a.example, https://b.example]";
test.for([
  ["exp-servers:", "ristretto255", true],
  [SERVERS, "electionguard4096", true],
  ["scheme: mixed", "ffdhe3072", true],
  [`scheme: mixed\n${SERVERS}`, "ffdhe3072", true],
  ["Group: ristretto255", "ristretto255", false],
  [`group: p256\n${SERVERS}`, "p256", false],
])("with %j the group is %s", ([more, group, isGroupDefault]) => {
  expect(read(example + more)).toMatchObject({ draft: { group }, isGroupDefault });
});

test.for([
  ["now", undefined],
  ["Now.", undefined],
  ["on cue", true],
  ["On-Cue", true],
])("opens: %s begins a little before the file is read", ([written, onCue]) => {
  const readAt = (now) =>
    readElectionFile(Buffer.from(example.replace("2027-03-01 09:00", written)), undefined, new Date(now));
  const { draft } = readAt("2027-03-02T10:00:30.500Z");
  expect([draft.opens, draft.onCue]).toEqual(["2027-03-02T09:55:00.000Z", onCue]);
  for (const late of ["2027-03-08T16:01Z", "2028-01-01"])
    expect(readAt(late).problems).toMatchObject([{ line: 4, code: "closes-before-now" }]);
});

test("the rules of secrecy hold unless the file lifts them", () => {
  expect(read(example).draft).toMatchObject({ minimumBallots: 3, weightedTotals: "covered" });
  const { draft } = read(`${example}Minimum ballots: 1,000\nweighted_totals: Always`);
  expect(draft).toMatchObject({ minimumBallots: 1000, weightedTotals: "always" });
});

test("ids and names that look like other things stay text", () => {
  const { draft } = read(example.replace("id: ada, name: Ada Example", "id: 007, name: null"));
  expect(draft.contests[1].options[0]).toEqual({ id: "007", name: { en: "null" } });
});

test("a file gives the same election however it is saved", () => {
  const text = example.replace("Ada Example", "Zoë O’Neil");
  const saved = [
    read(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    read(text.replaceAll("\n", " \r")),
    read(`\ufeff${text}`, "utf16le"),
    read(text.replaceAll("title: ", "title:\u00a0").replace("2027-03-01", "2027/03/01")),
    read(text.replace("’", "\x92"), "latin1"),
    read(text.normalize("NFD").replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length))),
  ];
  expect(read(text).draft.contests[1].options[0].name.en).toBe("Zoë O’Neil");
  for (const { draft } of saved) expect(draft).toEqual(read(text).draft);
});

test.for([
  ["2027-03-01 09:00", "2027-10-31 02:30+01:00", "2027-10-31T01:30:00.000Z"],
  ["2027-03-01 09:00", "2027-07-01T24:00", "2027-07-01T22:00:00.000Z"],
  ["2027-03-01 09:00", "2027-7-1 9:05:00Z", "2027-07-01T09:05:00.000Z"],
  ...[
    ...["2027-03-01 5pm", "1.3.2027 17:00", "01.03.2027, 17.00", "1 March 2027 at 5:00 P.M.", "1-Mar-2027 17:00"],
    ...["Monday, 1 March 2027 at 5pm", "Mon, March 1st, 2027 17:00", "2027-03-01 16:00 UTC", "2027–03–01 18:00 GMT+2"],
  ].map((time) => ["2027-03-01 09:00", time, "2027-03-01T16:00:00.000Z"]),
  ["2027-03-01 09:00", "13/3/2027 12:00", "2027-03-13T11:00:00.000Z"],
  ["2027-03-01 09:00", "3/13/2027 12:30am", "2027-03-12T23:30:00.000Z"],
])("reads a time, case %#", ([old, time, instant]) => {
  expect(read(example.replace(old, time).replace("2027-03-08", "2028-03-08")).draft.opens).toBe(instant);
});

test.for([
  ["2027-03-08 17:00", "2027-03-28 02:30", 4, "skipped-time"],
  ["2027-03-08 17:00", "2027-10-31 02:30", 4, "repeated-time"],
  ["2027-03-08 17:00", "2027-02-30 10:00", 4, "no-such-time"],
  ["2027-03-08 17:00", "08/03/2027 5pm", 4, "ambiguous-date", { dayFirst: "2027-03-08", monthFirst: "2027-08-03" }],
  ["2027-03-08 17:00", "8 Mörz 2027 17:00", 4, "unreadable-time"],
  ["2027-03-08 17:00", "next week", 4, "unreadable-time"],
  ["2027-03-08 17:00", "2027-03-08", 4, "no-time-of-day"],
  ["2027-03-08 17:00", "2027-03-08 5", 4, "unreadable-time"],
  ["2027-03-08 17:00", "2027-03-08 12pm", 4, "ambiguous-twelve"],
  ["2027-03-08 17:00", "2027-03-08 midnight", 4, "ambiguous-midnight"],
  ["2027-03-08 17:00", "Friday 8 March 2027 17:00", 4, "wrong-weekday", { weekday: 1 }],
  ["Europe/Zurich", "Europe/Zurch", 2, "unknown-time-zone", { meant: "Europe/Zurich" }],
  ["2027-03-08 17:00", "now", 4, "unreadable-time"],
  ["2027-03-01 09:00", "on queue", 3, "unreadable-time", { setting: "opens" }],
  ...["0", "none", "10%", "2.5"].map((count) => [/contact.*/, `minimum-ballots: ${count}`, 6, "bad-minimum-ballots"]),
  [/contact.*/, "minimum-ballots: 1001", 6, "too-big", { limit: 1000 }],
  [/contact.*/, "weighted-totals: allways", 6, "misspelt-keyword", { meant: "always" }],
  [/contact.*/, "weighted-totals: true", 6, "not-one-of", { names: ["covered", "always"] }],
  ["Europe/Zurich", "BST", 2, "unknown-time-zone"],
  ["contact: secretary@example.org", "scheme: mixd", 6, "misspelt-keyword", { meant: "mixed" }],
  ["contact: secretary@example.org", "Title: Again", 6, "duplicate-setting", { name: "title" }],
  ["contact: secretary@example.org", "turnout: 50", 6, "bad-turnout"],
  ["contact: secretary@example.org", "max-weight: 1.000", 6, "wrong-type", { expected: "number" }],
  ["count: 3", "count:3", 5, "no-space-after-colon"],
  ["Board election 2027", "Motion #3", 1, "cut-off-by-comment", { comment: "3" }],
  ["Bo Example", "Example, Bo", 17, "cut-off-by-comma", { text: "Bo" }],
  ["[Yes, No]", "[“Yes, gladly”, No]", 10, "cut-off-by-comma", { text: "Yes" }],
  ["options: [Yes, No]", "options: [Against, For]\n    type: yes-no", 10, "options-in-yes-no"],
  ["seats: 2", "type: approval", 14, "approval-with-maximum"],
  ["seats: 2", "majority: 3/2", 13, "unreachable-majority"],
  ["seats: 2", "majority: more than 100%", 13, "unreachable-majority"],
  ["seats: 2", "majority: 2/3 of voters", 13, "bad-majority-base"],
  ["seats: 2", "majority: 2/3 of votes", 13, "empty-ballots-unknown"],
  ["2027-03-08 17:00", "2027-01-08 17:00", 4, "closes-before-opening"],
  ["Europe/Zurich", "Zurich", 2, "unknown-time-zone", { meant: "Europe/Zurich" }],
  ["quorum: 2", "quorum: 1", 5, "quorum-not-majority"],
  ["quorum: 2", "quorum: two", 5, "wrong-type", { expected: "number" }],
  ["contact:", "contakt:", 6, "misspelt-setting", { meant: "contact" }],
  ["contact: secretary@example.org", "exp-servers: [http://a.example, https://b.example]", 6, "needs-https"],
  [
    "contact: secretary@example.org",
    "group: modp",
    6,
    "not-one-of",
    { names: expect.arrayContaining(["ristretto255"]) },
  ],
  [
    "contact: secretary@example.org",
    "voter-groups: [{ id: a, contests: [board, statutes, bord] }]",
    6,
    "unknown-contest",
    { id: "bord" },
  ],
  ["    title: Who should sit on the board?\n", "", 11, "missing"],
  ["seats: 2", "type:", 13, "empty-setting"],
  ["seats: 2", "seats:", 13, "empty-setting"],
  ["seats: 2", "majority: # two thirds", 13, "empty-setting"],
  ["quorum: 2", 'quorum: ""', 5, "empty-setting"],
  ["title: Board election 2027", "title:", 1, "empty-setting"],
  ...["max-weight", "minimum-ballots", "weighted-totals", "scheme", "turnout", "voter-groups", "certificates"].map(
    (setting) => ["contact: secretary@example.org", `${setting}:`, 6, "empty-setting"],
  ),
  ["seats: 2", "blank: Re-open nominations", 13, "blank-should-win"],
  ["seats: 2", "blank: { en: RON }", 13, "blank-should-win"],
  ["seats: 2", "tpye: approval", 13, "misspelt-setting", { meant: "type" }],
  ["seats: 2", "colour: red", 13, "unknown-setting", { within: "contest" }],
  ["seats: 2", "majority: 0.6", 13, "bad-majority"],
  ["seats: 2", "seets: 2", 13, "misspelt-setting", { meant: "seats" }],
  ["max: 2", "max: 4", 14, "more-choices-than-options", { count: 3 }],
  ["id: cy", "id: Bo", 18, "duplicate-id", { id: "Bo" }],
  ["name: Bo Example", "name: { de: Bo, en: Bo }", 17, "unlisted-language", { language: "de" }],
  ["    seats: 2", "    seats: 2\n    seats: 3", 14, "yaml-syntax", { kind: "DUPLICATE_KEY" }],
])("names the line and the cause of a mistake: %s to %s", ([old, mistake, line, code, params = {}]) => {
  expect(read(example.replace(old, mistake)).problems).toMatchObject([{ line, code, params }]);
});

test.for([
  ["tabs", (text) => text.replace(/^ +/gm, (indent) => "\t".repeat(indent.length / 2))],
  ["tabs among spaces", (text) => text.replace("    seats", "\tseats")],
  ["keys in capitals", (text) => text.replace(/\w+:(?=\s)/g, (key) => key.toUpperCase())],
  ["keys in other spellings", (text) => `${text.replace("timezone", "Time zone")}max_weight: 1\nexpServers: []`],
  ["curly quotes", (text) => text.replace("Board election 2027", "“$&”").replace("Bo Example", "‘$&’")],
  ["a fence", (text) => `\`\`\`yaml\n${text}\`\`\`\n`],
  ["keywords in capitals", (text) => `${text.replace("Europe/Zurich", "europe/zurich")}scheme: Homomorphic`],
  ["short forms", (text) => text.replace("{ count: 3, quorum: 2 }", "2 of 3").replace("{ min: 0, max: 2 }", "0-2")],
  ["empty settings that decide nothing", (text) => `${text}    description:\ndescription:\nexp-servers:`],
  ["no guardians", (text) => text.replace(/guardians.*/, "")],
  ["what is switched off", (text) => `${text}    blank: No\n    majority: simple\nturnout: none`],
  ["a group's contests in capitals", (text) => `${text}Voter_Groups:\n- id: all\n  contests: Statutes, Board`],
])("a file with %s is the same election", ([, retype]) => {
  expect(read(retype(example))).toEqual(read(example));
});

test("a file that is not Unicode gets a warning, with a name as it came out", () => {
  const text = example.replace("Ada Example", "Jürgen Müller");
  expect(read(text).warnings).toEqual([]);
  expect(read(text, "latin1").warnings).toEqual([
    { code: "guessed-encoding", params: { encoding: "windows-1252", names: ["Jürgen Müller"], more: 0 } },
  ]);
});

test("a file that is not text is one mistake, which says so", () => {
  for (const bytes of [Buffer.from(example, "utf16le"), Buffer.from(`\ufeff${example}`, "utf16le").subarray(0, -1)])
    expect(readElectionFile(bytes).problems).toMatchObject([{ line: 1, code: "election-file-not-text" }]);
});

const withServer = (address) => read(`${example}exp-servers: ["${address}", https://b.example]`);

test.for([
  ["https://Exp.Example.org/", "https://exp.example.org"],
  ["HTTPS://exp.example.org:443", "https://exp.example.org"],
  ["https://Bücher.example:8443/Exp/", "https://xn--bcher-kva.example:8443/Exp"],
  ["https://пример.рф", "https://xn--e1afmkfd.xn--p1ai"],
  ["https://[2001:DB8:0::1]/", "https://[2001:db8::1]"],
  ["http://LocalHost:8081/", "http://localhost:8081"],
  ["http://127.0.0.1:80/", "http://127.0.0.1"],
])("the exp-server %s gives the same election as %s", ([written, clean]) => {
  expect(withServer(written).draft.expServers).toEqual([clean, "https://b.example"]);
  expect(withServer(written)).toEqual(withServer(clean));
});

test.for([
  ["https://B.example:443/", "duplicate-server"],
  ["HTTP://A.example", "needs-https"],
  ...[
    ...["a.example", "https:a.example", "https://010.0.0.1", "https://1234", "https://a.example:70000"],
    ...["https://me:secret@A.example", "https://A.example/?q", "https://A.example#top", "https://a.example/ü"],
  ].map((address) => [address, "bad-address"]),
])("the exp-server %s is refused", ([written, code]) => {
  expect(withServer(written).problems).toMatchObject([{ line: 19, path: ["exp-servers"], code }]);
});

test("a text may have a colon", () => {
  const { draft } = read(example.replace("Board election 2027", "Vote: 2027").replace("Do you", "Motion 1: Do you"));
  expect([draft.title.en, draft.contests[0].title.en]).toEqual([
    "Vote: 2027",
    "Motion 1: Do you accept the new statutes?",
  ]);
});

const question = (...settings) => example.replace("options: [Yes, No]", ["type: Yes/No", ...settings].join("\n    "));

test("a yes-no contest names its options in the election's languages", () => {
  const text = `${question("blank: Yes", "yes: { it: Sì }")}languages: en, de_ch, ar, it`;
  expect(read(text).draft.contests[0]).toMatchObject({
    type: "yes-no",
    choose: { min: 1, max: 1 },
    options: [
      { id: "yes", name: { en: "Yes", "de-CH": "Ja", ar: "نعم", it: "Sì" } },
      { id: "no", name: { "de-CH": "Nein" } },
      { id: "blank", blank: true },
    ],
  });
  const reworded = read(`${question("blank: Abstain")}languages: [en, de]`).draft.contests[0].options[2];
  expect(reworded.name).toEqual({ en: "Abstain" });
  expect(read(`${question("yes: Sì")}languages: [it]`).problems).toEqual([
    { line: 8, path: ["contests", 0, "no"], code: "option-needs-name", params: { id: "no", language: "it" } },
  ]);
});

test.for([
  ["2/3", "at-least 2/3 votes"],
  ["⅔", "at-least 2/3 votes"],
  ["Two-thirds majority", "at-least 2/3 votes"],
  ["absolute", "more-than 1/2 votes"],
  ["50%", "more-than 50/100 votes"],
  ["> 50 %", "more-than 50/100 votes"],
  ["50% + 1", "more-than 50/100 votes"],
  ["at least half of the ballots cast", "at-least 1/2 ballots"],
  ["absolute majority of all members", "more-than 1/2 voters"],
  ["62,5%", "at-least 625/1000 votes"],
  ["unanimous", "at-least 1/1 votes"],
])("reads the majority %s", ([written, meaning]) => {
  const { bound, numerator, denominator, of } = read(question(`majority: ${written}`)).draft.contests[0].majority;
  expect(`${bound} ${numerator}/${denominator} ${of}`).toBe(meaning);
});

test("the election's turnout holds for each contest that has none of its own", () => {
  const turnouts = (own) => read(`${question(own)}turnout: 50%`).draft.contests.map(({ turnout }) => turnout);
  const half = { bound: "at-least", numerator: 50, denominator: 100 };
  expect(turnouts("turnout: more than 1/3")).toEqual([{ bound: "more-than", numerator: 1, denominator: 3 }, half]);
  expect(turnouts("turnout: none")).toEqual([undefined, half]);
});

test("any damage gives an election or problems, never an exception", () => {
  const junk = fc.constantFrom(
    "",
    "[",
    "{",
    ": ",
    "\n",
    "&a ",
    "*a",
    "- ",
    "? ",
    "\t",
    "!!set ",
    "__proto__: {}\n",
    "<<: ",
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(example.length), fc.nat(40), junk), { maxLength: 3 }), (cuts) => {
      const result = read(
        cuts.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), example),
      );
      expect(result.draft ?? result.problems[0].line).toBeTruthy();
    }),
    { numRuns: 400 },
  );
  for (const text of ["", "[".repeat(100_000), "a: &a [*a]", "x".repeat(3 * 2 ** 20)])
    expect(read(text).problems[0].line).toBe(1);
});
