import { H } from "./arithmetic.js";

const phrases = (value) => ({ text: [{ value, language: "de" }] });

/** Two styles, a contest that is on neither, and contests and options that are not in their sequence order. */
export function sampleManifest({ mayor = "mayor", ada = "ada", name = "Zoë" } = {}) {
  const contest = (object_id, sequence_order, electoral_district_id, number_elected, options) => ({
    object_id,
    sequence_order,
    electoral_district_id,
    vote_variation: "n_of_m",
    number_elected,
    votes_allowed: number_elected,
    name: `${name}'s contest`,
    ballot_selections: options.map(([id, order]) => ({ object_id: id, sequence_order: order, candidate_id: "zoe" })),
    ballot_title: phrases("Title"),
    ballot_subtitle: phrases("Subtitle"),
  });
  const contact = {
    address_line: ["Straße 1", ""],
    email: [{ annotation: "office", value: "a@example.org" }],
    phone: [{ annotation: "desk", value: "1" }],
    name: "Office",
  };
  const unit = (id) => ({ object_id: id, name: id, type: "ward", contact_information: id === "town" ? contact : null });
  return structuredClone({
    election_scope_id: "sample",
    spec_version: "1.0",
    type: "general",
    start_date: "2027-03-01T08:00:00Z",
    end_date: "2027-03-08T16:00:00Z",
    geopolitical_units: ["town", "north", "south"].map(unit),
    parties: [{ object_id: "p", name: phrases("Grün"), abbreviation: "G", color: "00ff00", logo_uri: "logo" }],
    candidates: [{ object_id: "zoe", name: phrases(name), party_id: null, image_uri: null, is_write_in: null }],
    contests: [
      contest("council", 7, "north", 2, Object.entries({ di: 4, cy: 0 })),
      contest(mayor, 2, "town", 1, Object.entries({ [ada]: 1, bo: 2 })),
      contest("unused", 9, "south", 1, [["ed", 1]]),
    ],
    ballot_styles: [
      { object_id: "north", geopolitical_unit_ids: ["town", "north"], party_ids: ["p"], image_uri: "image" },
      { object_id: "town", geopolitical_unit_ids: ["town"], party_ids: null, image_uri: null },
    ],
    name: phrases(name),
    contact_information: null,
  });
}

const text = (json) => json && H(json.text.map(({ value, language }) => H(value, language)));
const notes = (list) => list?.map(({ annotation, value }) => H(annotation, value));
const contact = (json) => json && H(json.name, json.address_line, notes(json.email), notes(json.phone));

export const optionHash = (json) => H(json.object_id, json.sequence_order, json.candidate_id);

export const contestHash = (json) =>
  H(
    ...[json.object_id, json.sequence_order, json.electoral_district_id, json.vote_variation],
    ...[text(json.ballot_title), text(json.ballot_subtitle), json.name, json.number_elected, json.votes_allowed],
    json.ballot_selections.map(optionHash),
  );

/** The dates must be in UTC. */
export const manifestHash = (json) =>
  H(
    ...[json.election_scope_id, json.type, json.start_date, json.end_date],
    ...[text(json.name), contact(json.contact_information)],
    json.geopolitical_units.map((u) => H(u.object_id, u.name, u.type, contact(u.contact_information))),
    json.parties.map((p) => H(p.object_id, text(p.name), p.abbreviation, p.color, p.logo_uri)),
    json.contests.map(contestHash),
    json.ballot_styles.map((s) => H(s.object_id, s.geopolitical_unit_ids, s.party_ids, s.image_uri)),
  );
