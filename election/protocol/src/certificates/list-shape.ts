/** What the office's `revocations` message holds (docs/certificates.md, "Revocation lists in the record"). */
import * as z from "zod/mini";
import { instant, manyOf } from "../encoding/shapes.js";
import { chainShape } from "./shapes.js";

/** Such a list in hex, its serial numbers and the longest chain always fit into one message, in bytes and in values. */
export const MAX_LIST_BYTES = 500_000;

const bytesUpTo = (limit: number, what: string): z.ZodMiniString<string> =>
  z.string().check(
    z.maxLength(2 * limit, `${what} may have at most ${limit} bytes`),
    z.refine((text) => text.length % 2 === 0 && /^[0-9a-f]+$/.test(text), "Expected bytes in lower-case hex"),
  );

export const listShape = z.strictObject({
  /** The authority's list, in DER. */
  list: bytesUpTo(MAX_LIST_BYTES, "A revocation list"),
  /** From the list's signer up to one of the manifest's authorities, in order and with both. */
  chain: chainShape,
  // The rest repeats what the list says, for the rules that cannot wait for its reader.
  number: z.nullable(z.string().check(z.regex(/^(0|[1-9]\d{0,154})$/, "Expected a decimal number"))),
  scope: z.nullable(bytesUpTo(MAX_LIST_BYTES, "A list's scope")),
  issued: instant,
  nextUpdate: instant,
  serials: manyOf(bytesUpTo(64, "A serial number"), "serial numbers"),
});

export type StatedList = z.infer<typeof listShape>;
