import * as z from "zod/mini";
import { whole } from "@ostrakon/protocol/encoding";
import { utcSeconds } from "./dates.js";
import { MAX_OPTIONS } from "./limits.js";
import { id, list, text } from "./values.js";

const optionalText = z.nullish(text);
const optionalTexts = z.nullish(list(text));

const date = z.pipe(
  z.pipe(z.string(), z.transform(utcSeconds)),
  z.string("Expected a date like 2027-03-01T08:00:00+01:00"),
);

const phrases = z.object({ text: list(z.object({ value: text, language: text })) });
export type Phrases = z.infer<typeof phrases>;

const notes = z.nullish(list(z.object({ annotation: text, value: text })));

const contact = z.object({ address_line: optionalTexts, email: notes, phone: notes, name: optionalText });
export type Contact = z.infer<typeof contact>;

/** The bound keeps the numbers of the placeholders, which follow the options', exact. */
const option = z.object({ object_id: id, sequence_order: whole(0, 2 ** 52), candidate_id: text });
export type OptionJson = z.infer<typeof option>;

const contest = z.object({
  object_id: id,
  sequence_order: whole(0),
  electoral_district_id: text,
  // The others, such as ranked voting, cannot be counted by adding up marks.
  vote_variation: z.enum(["one_of_m", "n_of_m", "approval", "plurality", "majority", "super_majority"]),
  number_elected: whole(0, MAX_OPTIONS),
  votes_allowed: z.nullish(whole(0)),
  name: text,
  ballot_selections: list(option),
  ballot_title: z.nullish(phrases),
  ballot_subtitle: z.nullish(phrases),
});
export type ContestJson = z.infer<typeof contest>;

export const manifestShape = z.object({
  election_scope_id: text,
  spec_version: z.enum(["1.0", "v0.95"]),
  type: z.enum([
    "general",
    "primary",
    "partisan_primary_closed",
    "partisan_primary_open",
    "runoff",
    "special",
    "other",
    "unknown",
  ]),
  start_date: date,
  end_date: date,
  geopolitical_units: list(
    z.object({ object_id: text, name: text, type: text, contact_information: z.nullish(contact) }),
  ),
  parties: list(
    z.object({
      object_id: text,
      name: phrases,
      abbreviation: optionalText,
      color: optionalText,
      logo_uri: optionalText,
    }),
  ),
  candidates: list(z.object({ object_id: id, name: phrases })),
  contests: list(contest),
  ballot_styles: list(
    z.object({
      object_id: id,
      geopolitical_unit_ids: z.nullish(list(id)),
      party_ids: optionalTexts,
      image_uri: optionalText,
    }),
  ),
  name: z.nullish(phrases),
  contact_information: z.nullish(contact),
});
export type ManifestJson = z.infer<typeof manifestShape>;
