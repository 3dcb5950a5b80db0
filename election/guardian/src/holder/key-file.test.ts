import { expect, test } from "vitest";
import { createRandom } from "@ostrakon/prng";
import { digestOf } from "@ostrakon/protocol/encoding";
import { lockKey, readKeyFile, unlockKey } from "./key-file.js";
import { openNotes, sealNotes } from "./notes.js";

const IDENTITY = {
  name: "Zoë 李",
  box: "https://vote.example.org",
  election: "1".repeat(32),
  format: 2,
  teamHash: "2".repeat(64),
  seed: "0123456789abcdef".repeat(4),
};
const PASSWORD = "café on the ﬁfth floor";
const random = createRandom();
const text = await lockKey(random, IDENTITY, PASSWORD);
const file = readKeyFile(Buffer.from(text));

function withChecksum(changes) {
  const changed = { ...file, ...changes, checksum: undefined };
  return JSON.stringify({ ...changed, checksum: digestOf(changed) });
}

test("a key file hides its seed, and opens with any spelling of its password", async () => {
  expect(text).not.toContain(IDENTITY.seed);
  expect(await unlockKey(file, "cafe\u0301 on the fifth floor ")).toEqual(IDENTITY);
});

test.for([
  ["a byte order mark and CRLF", Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`)],
  ["Latin-1", Buffer.from(text, "latin1")],
  ["another layout", Buffer.from(JSON.stringify(JSON.parse(text)))],
])("it survives being saved with %s", ([, bytes]) => {
  expect(readKeyFile(bytes)).toEqual(file);
});

test.for([
  ["", "key-file-unrecognised"],
  [text + " ".repeat(70_000), "key-file-unrecognised"],
  [Buffer.from(text, "utf16le"), "key-file-in-utf16"],
  [text.slice(0, -40), "key-file-damaged"],
  [text.replace(file.sealedSeed, "0".repeat(96)), "key-file-damaged"],
  [text.replace("vote.example", "vote.exemple"), "key-file-damaged"],
  [withChecksum({ scrypt: { ...file.scrypt, N: 2 ** 30 } }), "key-file-damaged"],
  [withChecksum({ scrypt: { ...file.scrypt, p: 1000 } }), "key-file-damaged"],
  [withChecksum({ format: 3 }), "key-file-too-new"],
])("a bad file is refused before any password (%#)", ([bad, code]) => {
  expect(() => readKeyFile(Buffer.from(bad))).toThrow(code);
});

test("a wrong password is told as such, and a file with another pin does not open", async () => {
  await expect(unlockKey(file, "another password")).rejects.toThrow("password-wrong");
  const repinned = readKeyFile(Buffer.from(withChecksum({ team: "3".repeat(64) })));
  await expect(unlockKey(repinned, PASSWORD)).rejects.toThrow("password-wrong");
});

test("a short password is refused", async () => {
  await expect(lockKey(random, IDENTITY, "  eleven long  ")).rejects.toThrow("password-length");
});

test("notes open under their own seed only, and whole", () => {
  const notes = { round: { id: "a", nonces: ["feedface".repeat(8)] } };
  const sealed = sealNotes(random, IDENTITY, notes);
  expect(sealed).not.toContain("feedface");
  expect(openNotes(IDENTITY, sealed)).toEqual(notes);
  expect(openNotes({ ...IDENTITY, seed: "f".repeat(64) }, sealed)).toBeUndefined();
  expect(openNotes(IDENTITY, sealed.slice(0, -9))).toBeUndefined();
  expect(() => openNotes(IDENTITY, sealed.replace('"format":2', '"format":3'))).toThrow("notes-too-new");
});
