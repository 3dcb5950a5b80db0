import { hash } from "./hash.js";
import type { Contact, ContestJson, ManifestJson, OptionJson, Phrases } from "./manifest-shape.js";

const phrasesHash = (phrases?: Phrases | null): bigint | null =>
  phrases ? hash(phrases.text.map(({ value, language }) => hash(value, language))) : null;

const noteHashes = (notes: Contact["email"]): bigint[] | undefined =>
  notes?.map(({ annotation, value }) => hash(annotation, value));

const contactHash = (contact?: Contact | null): bigint | null =>
  contact ? hash(contact.name, contact.address_line, noteHashes(contact.email), noteHashes(contact.phone)) : null;

export const optionHash = (option: OptionJson): bigint =>
  hash(option.object_id, option.sequence_order, option.candidate_id);

export const contestHash = (contest: ContestJson): bigint =>
  hash(
    contest.object_id,
    contest.sequence_order,
    contest.electoral_district_id,
    contest.vote_variation,
    phrasesHash(contest.ballot_title),
    phrasesHash(contest.ballot_subtitle),
    contest.name,
    contest.number_elected,
    contest.votes_allowed,
    contest.ballot_selections.map(optionHash),
  );

/** The manifest hash M. The format leaves the candidates out of it. */
export const manifestHash = (manifest: ManifestJson): bigint =>
  hash(
    manifest.election_scope_id,
    manifest.type,
    manifest.start_date,
    manifest.end_date,
    phrasesHash(manifest.name),
    contactHash(manifest.contact_information),
    manifest.geopolitical_units.map((unit) =>
      hash(unit.object_id, unit.name, unit.type, contactHash(unit.contact_information)),
    ),
    manifest.parties.map((party) =>
      hash(party.object_id, phrasesHash(party.name), party.abbreviation, party.color, party.logo_uri),
    ),
    manifest.contests.map(contestHash),
    manifest.ballot_styles.map((style) =>
      hash(style.object_id, style.geopolitical_unit_ids, style.party_ids, style.image_uri),
    ),
  );
