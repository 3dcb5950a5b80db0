import fc from "fast-check";
import forge from "node-forge";
import { KeystoreError } from "ostrakon/keystore";

const { asn1 } = forge;
const parse = (text) => asn1.fromDer(text, { decodeBitStrings: false });

/** Every value in a tree with its parent, those inside octet strings included. */
function placesIn(node) {
  if (node.type === asn1.Type.OCTETSTRING && typeof node.value === "string" && node.value.length !== 20) {
    try {
      Object.assign(node, { value: [parse(node.value)], composed: true });
    } catch {
      // It holds plain bytes.
    }
  }
  return Array.isArray(node.value) ? node.value.flatMap((child) => [[node, child], ...placesIn(child)]) : [];
}

function reshape(der, place, change, tag, content) {
  const root = parse(Buffer.from(der).toString("latin1"));
  const places = placesIn(root);
  const [{ value: siblings }, child] = places[place % places.length];
  const text = Buffer.from(content).toString("latin1");
  const replacements = {
    drop: [],
    double: [child, child],
    retag: [asn1.create(tag & 0xc0, tag & 0x1f, child.constructed, child.value)],
    refill: [asn1.create(child.tagClass, child.type, false, text)],
    empty: [asn1.create(child.tagClass, child.type, child.constructed, child.constructed ? [] : "")],
  };
  siblings.splice(siblings.indexOf(child), 1, ...replacements[change]);
  return new Uint8Array(Buffer.from(asn1.toDer(root).getBytes(), "latin1"));
}

/** Noise, cuts and flipped bits, and above all well-formed ASN.1 of the wrong shape, which gets past the first check. */
export function damaged(der) {
  const place = fc.noBias(fc.nat(der.length - 1));
  const change = fc.constantFrom("drop", "double", "retag", "refill", "empty");
  const flip = ([at, bit]) => Uint8Array.from(der, (byte, i) => (i === at ? byte ^ (1 << bit) : byte));
  const reshaped = fc.tuple(place, change, fc.nat(255), fc.uint8Array()).map((edit) => reshape(der, ...edit));
  return fc.oneof(
    fc.uint8Array(),
    place.map((length) => der.subarray(0, length)),
    { arbitrary: fc.tuple(place, fc.nat(7)).map(flip), weight: 3 },
    { arbitrary: reshaped, weight: 8 },
  );
}

/** The code with which a call is refused, or "accepted". Any other error is thrown on. */
export async function verdict(call) {
  try {
    await call();
    return "accepted";
  } catch (error) {
    if (error instanceof KeystoreError) return error.code;
    throw error;
  }
}
