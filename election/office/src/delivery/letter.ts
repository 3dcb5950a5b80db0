/** The text of an invitation or a reminder: Ostrakon's own in the voter's language, or the officer's template. */
import { credentialKindNameOf, traitsOf, type Manifest } from "@ostrakon/protocol";
import { OfficeError } from "../office-error.js";
import { decodeText } from "../text-encodings.js";
import type { Papers } from "./papers.js";
import { opensOnCue, wordingFor, type Wording } from "./wording.js";

export const MAX_TEMPLATE_BYTES = 2 ** 16;
const FIELDS = [
  "name",
  "id",
  "title",
  "opens",
  "closes",
  "link",
  "code",
  "address",
  "public",
  "fingerprint",
  "contact",
] as const;
const SECRET_FIELD = /\{(link|code)\}/;

export interface Letter {
  readonly subject: string;
  readonly text: string;
}

export interface Occasion {
  readonly kind: "invitation" | "reminder";
  readonly template?: Letter;
  readonly sheetAttached: boolean;
}

interface Recipient {
  readonly listed: { readonly id: string; readonly name: string; readonly language?: string };
  /** The number of the voter's latest code, from 0. */
  readonly serial: number;
}

export function readTemplate(bytes: Uint8Array): Letter {
  if (bytes.length > MAX_TEMPLATE_BYTES)
    throw new OfficeError("template-too-large", { kibibytes: MAX_TEMPLATE_BYTES / 1024 });
  const whole = decodeText(bytes).trim();
  const [, subject = "", text = ""] = /^subject[^\S\n]*:[^\S\n]*(\S.*)\n([^]+)$/i.exec(whole) ?? [];
  if (!subject) throw new OfficeError("template-without-subject");
  const fields = FIELDS.map((name) => `{${name}}`);
  const field = whole.match(/\{[^{}]*\}/g)?.find((each) => !fields.includes(each));
  if (field) throw new OfficeError("template-unknown-field", { field, fields });
  if (SECRET_FIELD.test(subject)) throw new OfficeError("template-secret-in-subject");
  if (!SECRET_FIELD.test(text)) throw new OfficeError("template-without-secret");
  return { subject: subject.trim(), text: text.trim() };
}

type Values = Record<(typeof FIELDS)[number], string>;

function fillTemplate({ subject, text }: Letter, values: Values): Letter {
  // One pass, so that a voter whose name is `{code}` keeps that name.
  const fill = (part: string): string => part.replace(/\{(\w+)\}/g, (_, field: keyof Values) => values[field]);
  return { subject: fill(subject), text: fill(text) };
}

function standardLetter(
  { letter: words }: Wording,
  manifest: Manifest,
  { serial }: Recipient,
  { kind, sheetAttached }: Occasion,
  values: Values,
): Letter {
  const hasCode = credentialKindNameOf(manifest) === "code";
  const aboutSheet = sheetAttached ? words.sheetAttached : kind === "invitation" && words.sheetByPost;
  const paragraphs = [
    values.name ? words.helloName(values) : words.hello,
    words[kind](values),
    opensOnCue(manifest) ? words.periodOnCue(values) : words.period(values),
    hasCode && kind === "invitation" && serial > 0 && words.newCode,
    `${hasCode ? words.link : words.certificateLink}\n${values.link}`,
    hasCode && `${words.typed(values)}\n${values.code}`,
    traitsOf(manifest).hasReturnCodes ? aboutSheet : words.revote,
    hasCode ? words.secret : words.namesPublic,
    `${words.results}\n${values.public}`,
    values.contact && words.questions(values),
  ];
  return { subject: words[`${kind}Subject`](values), text: paragraphs.filter(Boolean).join("\n\n") };
}

export function letterFor(papers: Papers, voter: Recipient, code: string | undefined, occasion: Occasion): Letter {
  const { manifest, closes, fingerprint } = papers;
  const { name, id, language } = voter.listed;
  const wording = wordingFor(manifest, language);
  const values: Values = {
    name,
    id,
    title: wording.translate(manifest.title),
    opens: opensOnCue(manifest) ? wording.letter.onCue : wording.formatTime(manifest.opens),
    closes: wording.formatTime(closes),
    link: papers.link(code),
    code: code ?? "",
    address: papers.link().split("#")[0],
    public: papers.publicLink,
    fingerprint,
    contact: manifest.contact ?? "",
  };
  const { subject, text } = occasion.template
    ? fillTemplate(occasion.template, values)
    : standardLetter(wording, manifest, voter, occasion, values);
  return { subject: subject.replace(/\s+/g, " "), text: `${text}\n` };
}
