/** What a dishonest box can do to a record. */
import { createPrivateKey, sign } from "node:crypto";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/findings";
import { receiptOf, signMessage } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { verifyRecord } from "@ostrakon/protocol/verification";
import { officeKeyOf } from "../../election/office/dist/secrets.js";
import { entryHash, NO_ENTRY } from "../../election/protocol/dist/board/entry.js";

/** Copies of `value` with one number, text, flag or null changed in each. */
export function* changes(value) {
  if (typeof value === "string") yield value.replace(/.(?=[^\d]?$)/u, (last) => (last === "0" ? "1" : "0"));
  else if (typeof value === "number") yield value + 1;
  else if (typeof value === "boolean") yield !value;
  else if (value === null) yield "0".repeat(64);
  else {
    for (const [key, item] of Object.entries(value)) {
      for (const changed of changes(item)) yield Object.assign(structuredClone(value), { [key]: changed });
    }
  }
}

export const boxKeyOf = (stage) => stage.boxKey;

/** OpenSSL makes the same signatures as the protocol's own code, many times as fast. */
function signerFor(key) {
  const [d, x] = [key.secret, key.public].map((hex) => Buffer.from(hex, "hex").toString("base64url"));
  const privateKey = createPrivateKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", d, x } });
  return (hash) => sign(null, hash, privateKey).toString("hex");
}

/** The record after `forge` has changed its entries, with the chain and the box's signatures made anew. */
export function rechain(lines, boxKey, forge) {
  const forged = lines.map((line) => JSON.parse(line));
  forge(forged);
  const signAsBox = signerFor(boxKey);
  let previous = NO_ENTRY;
  return forged.map((original, position) => {
    const entry = { time: forged[position - 1]?.time, ...original, election: forged[0].election, position, previous };
    const hash = entryHash(receiptOf(entry));
    previous = Buffer.from(hash).toString("hex");
    return canonicalJson({ ...entry, boxSignature: signAsBox(hash) });
  });
}

/** What a dishonest office adds: its signature on an entry whose body has been changed. */
export const signAsOffice = ({ setup, seed }, entry) =>
  Object.assign(entry, signMessage(setup, officeKeyOf(seed), entry.kind, entry.body));

/** A forged board that ends in a close, with that close signed anew for the entries before it. */
export const closedAgain = ({ boxKey }, office, lines) =>
  rechain(lines, boxKey, (all) => {
    all.at(-1).body.previous = all.at(-1).previous;
    signAsOffice(office, all.at(-1));
  });

/** `verifyRecord`, and for an invalid record the `message` that the command and the public page show. */
export async function verifyWithMessage(engine, source) {
  const verdict = await verifyRecord(engine, source);
  return verdict.valid ? verdict : { ...verdict, message: describe(en, verdict.problem) };
}

/** Makes a running box forget the entries from `position` on, as restoring an old backup would. */
export async function rewind(stage, { election }, position) {
  await stage.runSql("delete from entries where election = ? and position >= ?", election.manifest.id, position);
  await stage.restart();
}
