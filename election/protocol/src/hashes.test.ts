import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { groups } from "@ostrakon/crypto-lib";
import { baseHash, extendedHash, Hq, identifierHash, parameterHash } from "./hashes.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex").toUpperCase();
const group = groups.electionguard4096;

// From test/kat/vectors.json in Sharkbait-Software/electionguard-cs.
test("ElectionGuard 2.1's known answers hold", () => {
  const HP = parameterHash(group, 3, 2);
  const HB = baseHash(HP, Buffer.from('{"election":"kat"}'));
  const HE = extendedHash(HB, group, [group.g ** 5n % group.p, group.g ** 7n % group.p]);
  const HI = identifierHash(
    HE,
    Uint8Array.from({ length: 32 }, (_, i) => i + 1),
  );
  expect([HP, HB, HE, HI].map(hex)).toEqual([
    "51BCA66C1792739F07526B7422771FC4AEC7AD9A40E92C1BB03BFDE12AE8B661",
    "2B5CBE9DB2E6B4812FEB3D6DF9C79E51B1A7E93BADB293FDC23E20E7323978A5",
    "A956469F246D37B21C17F2A68BC4ECE7694FD3F4BE5123F3148DDBF199DA84B0",
    "CA7B1FD3105727E41DFB0037CF00CCE84197F0C4BB7FFFAB9099C2C359288C6C",
  ]);
});

test("Hq is the plain hash for ElectionGuard's q, and fills a longer q", () => {
  const key = new Uint8Array(32);
  const plain = createHmac("sha256", key).update(Buffer.from("2100000001", "hex")).digest("hex");
  expect(Hq(group, key, 0x21, [1])).toBe(BigInt(`0x${plain}`));
  expect(Hq(groups.ffdhe2048, key, 0x21, [1])).toBeGreaterThan(2n ** 2000n);
});
