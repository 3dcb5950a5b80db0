import { expect, test } from "vitest";
import { LANGUAGES } from "@ostrakon/locales/languages";
import { sheetPages } from "@ostrakon/office";
import { letterFor } from "../../election/office/dist/delivery/letter.js";
import { exampleDraft } from "../support/election.js";

const CLOSES = "2032-06-15T12:00:00.000Z";
const LINK = `https://vote.example/vote/${"a".repeat(32)}/#election=${"b".repeat(64)}`;

/** A standard letter, an officer's template and a sheet. */
function papersIn(language, changes) {
  const manifest = { ...exampleDraft({ opens: "2031-06-15T12:00:00.000Z", closes: CLOSES }), format: 2, ...changes };
  const papers = { manifest, closes: CLOSES, fingerprint: "", publicLink: "", link: () => LINK };
  const voter = { listed: { id: "ada", name: "", language }, serial: 0 };
  const templates = [undefined, { subject: "Vote", text: "From {opens} to {closes}" }];
  return [
    ...templates.map((template) => letterFor(papers, voter, "CODE", { kind: "invitation", template }).text),
    [...sheetPages(manifest, LINK, [{ votingCode: "CODE", language }])].join(""),
  ];
}

test.each(Object.keys(LANGUAGES))("papers in %s name an opening time unless the election opens on cue", (language) => {
  const yearsIn = (text) => text.match(/\b203[12]\b/g);
  expect(papersIn(language, {}).map(yearsIn)).toEqual(Array(3).fill(["2031", "2032"]));
  expect(papersIn(language, { onCue: true }).map(yearsIn)).toEqual(Array(3).fill(["2032"]));
});
