import { sha256OfText } from "@ostrakon/crypto-lib/sha256";
import { demand } from "../refusal.js";

export const MAX_JSON_DEPTH = 12;

/** The one spelling of a JSON value: RFC 8785, with whole numbers only. Undefined members are left out. */
export function canonicalJson(value: unknown, depth = 0): string {
  if (typeof value !== "object" || value === null) {
    const allowed = value === null || Number.isSafeInteger(value) || ["string", "boolean"].includes(typeof value);
    demand(allowed, "malformed", "Only texts, whole numbers, true, false and null can be signed.");
    return JSON.stringify(value);
  }
  demand(depth < MAX_JSON_DEPTH, "malformed", `JSON may be nested at most ${MAX_JSON_DEPTH} deep.`);
  if (Array.isArray(value)) return `[${value.map((item) => canonicalJson(item, depth + 1)).join(",")}]`;
  const members = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, item]) => `${JSON.stringify(key)}:${canonicalJson(item, depth + 1)}`);
  return `{${members.join(",")}}`;
}

/** `digestOf` for a value that is in canonical JSON already. */
export const digestOfJson = (json: string): string => sha256OfText(json);

/** SHA-256 of the canonical JSON, in hex. */
export const digestOf = (value: unknown): string => digestOfJson(canonicalJson(value));
