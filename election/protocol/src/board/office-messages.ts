/** The bodies of the office's numbered messages. Each format takes some of these kinds, and may allow fewer fields. */
import * as z from "zod/mini";
import { listShape } from "../certificates/list-shape.js";
import { hex32, instant, listOf, whole } from "../encoding/shapes.js";
import { line, textShape } from "../manifest/fields.js";
import { MAX_GUARDIANS, MAX_SPELLINGS } from "../manifest/limits.js";
import { sheetKeysShape } from "../schemes/return-codes/sheet.js";
import { pageFilesShape } from "./page-files.js";

/** With code sheets and the longest group ids, this many still fit one request to the box. */
export const MAX_ROLL_CHANGES = 2500;
export const MAX_NOTICE_LENGTH = 2000;

export const rollCredential = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.literal("code"), key: hex32, sheet: z.optional(sheetKeysShape) }),
  /** A certificate holder's key on the roll is the digest of their identity. */
  z.strictObject({ kind: z.literal("certificate"), key: hex32, sheet: z.optional(z.never()) }),
]);

export const guardianName = z
  .string()
  .check(z.regex(/^(?=.*\S)[^\p{Cc}\p{Cs}]{1,100}$/su, "A name is one line of up to 100 characters"));

const sequence = whole(1);
const voter = whole(1);
const changes = <T extends z.ZodMiniType>(item: T): z.ZodMiniArray<T> => listOf(item, 0, MAX_ROLL_CHANGES);

const merged = <T extends z.ZodMiniType>(item: T, min = 0): z.ZodMiniArray<T> => listOf(item, min, MAX_SPELLINGS);
const spellings = merged(z.string(), 1);

export const OFFICE_SHAPES = {
  draft: z.strictObject({ sequence, manifest: z.unknown() }),
  guardians: z.strictObject({
    sequence,
    keys: listOf(hex32, 1, MAX_GUARDIANS),
    names: listOf(guardianName, 1, MAX_GUARDIANS),
  }),
  roll: z.strictObject({
    sequence,
    /** Voters are numbered from 1, in the order in which they are added. */
    added: changes(z.strictObject({ credential: rollCredential, weight: whole(1), group: z.string() })),
    replaced: changes(z.strictObject({ voter, credential: rollCredential, annul: z.optional(z.literal(true)) })),
    removed: z.optional(changes(voter)),
  }),
  pages: z.strictObject({ sequence, files: pageFilesShape }),
  open: z.strictObject({ sequence, fingerprint: hex32 }),
  start: z.strictObject({ sequence }),
  extension: z.strictObject({ sequence, closes: instant }),
  withdrawal: z.strictObject({ sequence, contest: z.string(), option: z.string() }),
  notice: z.strictObject({ sequence, text: textShape(MAX_NOTICE_LENGTH) }),
  cancel: z.strictObject({ sequence, reason: z.optional(line(MAX_NOTICE_LENGTH)) }),
  revocations: z.extend(listShape, { sequence }),
  stop: z.strictObject({ sequence }),
  waiver: z.strictObject({ sequence }),
  close: z.strictObject({ sequence, previous: z.optional(hex32) }),
  /** A spelling that stands in none of the three lists is a candidate of its own. */
  merge: z.strictObject({
    sequence,
    contest: z.string(),
    candidates: merged(z.strictObject({ name: z.string(), spellings })),
    options: merged(z.strictObject({ option: z.string(), spellings })),
    void: merged(z.string()),
  }),
  round: z.strictObject({ sequence, board: hex32, quorum: listOf(whole(1), 1, MAX_GUARDIANS) }),
};

export type OfficeKind = keyof typeof OFFICE_SHAPES;
export type OfficeBody<Kind extends OfficeKind> = z.infer<(typeof OFFICE_SHAPES)[Kind]>;

/** Whether this is a kind of the office's numbered messages. */
export const isOfficeMessage = (kind: string): kind is OfficeKind => Object.hasOwn(OFFICE_SHAPES, kind);
