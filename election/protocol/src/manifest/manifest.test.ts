/** A manifest that one runtime takes, every runtime takes. */
import { expect, test } from "vitest";
import { serversOf } from "./page-servers.js";
import { inspectManifest, parseManifest } from "../formats/manifests.js";

const en = { en: "Text" };
const manifestWith = ({ ids = ["a", "b"], ...rest }) => ({
  format: 2,
  id: "0".repeat(32),
  trial: false,
  languages: ["en"],
  title: en,
  timezone: "UTC",
  opens: "2027-03-01T08:00:00.000Z",
  closes: "2027-03-08T08:00:00.000Z",
  scheme: "homomorphic",
  group: "ffdhe2048",
  guardians: { count: 1, quorum: 1 },
  expServers: [],
  credentials: [{ kind: "code" }],
  maxWeight: 1,
  voterGroups: [{ id: "all", contests: ["c"] }],
  contests: [
    { id: "c", title: en, seats: 1, choose: { min: 0, max: 1 }, options: ids.map((id) => ({ id, name: en })) },
  ],
  keys: { office: "0".repeat(64), box: "0".repeat(64) },
  minimumBallots: 3,
  weightedTotals: "covered",
  team: { office: "0".repeat(64), keys: 2, expires: "2028-01-01T00:00:00.000Z", consent: "0".repeat(128) },
  ...rest,
});
const beside = (address) => manifestWith({ expServers: ["https://a.example", address] });
const flawsOf = (manifest) => inspectManifest(manifest).flaws?.map(({ path, code }) => [path.join("."), code]);

test.for([
  ["a code point that a later Unicode may make a letter", ["a", "\u{40000}"], "bad-id"],
  ["a symbol", ["a", "b€"], "bad-id"],
  ["two ids that differ in case beyond ASCII", ["é", "É"], "duplicate-id"],
  ["two ids that differ in composition", ["\u00e9", "e\u0301"], "duplicate-id"],
])("%s is refused in a new election, and taken from a board", ([, ids, code]) => {
  const manifest = manifestWith({ ids });
  expect(flawsOf(manifest)).toEqual([["contests.0.options.1.id", code]]);
  expect(parseManifest(manifest)).toEqual(manifest);
});

test("every letter, mark and digit can stand in an id", () => {
  const all = Array.from({ length: 0x110000 }, (_, point) => String.fromCodePoint(point));
  const known = all.filter((character) => /[\p{L}\p{M}\p{N}]/u.test(character));
  for (let start = 0; start < known.length; start += 60_000) {
    const ids = [];
    for (let i = start; i < Math.min(known.length, start + 60_000); i += 60) {
      ids.push(`a${known.slice(i, i + 60).join("")}`);
    }
    expect(flawsOf(manifestWith({ ids }))).toBeUndefined();
  }
});

test.for(["", "_a", "a b", "a\n", "a/b", "a\u0085", "a\u00a0", "a\u202e", "a\u2028", "a\ud800", "𠀀".repeat(65)])(
  "the id %j is refused",
  (id) => expect(() => parseManifest(manifestWith({ ids: [id] }))).toThrow("bad-id"),
);

test("ids that differ only in ASCII case are refused, and reported once", () => {
  const manifest = manifestWith({ ids: ["bo", "Bo"] });
  expect(() => parseManifest(manifest)).toThrow("duplicate-id");
  expect(flawsOf(manifest)).toHaveLength(1);
});

test.for([
  "https://b.example",
  "https://a.example:8443/some/path/",
  "https://b.example:443",
  "https://b.example:80",
  "https://xn--bcher-kva.example",
  "https://192.0.2.1",
  "https://[2001:db8::1]:8443",
  "http://localhost:80",
  "http://127.0.0.1:8081",
  "http://[::1]:8081",
])("the address %s is taken, and a page may reach its origin", (address) => {
  expect(flawsOf(beside(address))).toBeUndefined();
  expect(serversOf("booth", parseManifest(beside(address)))).toEqual(["https://a.example", new URL(address).origin]);
});

test.for([
  // A page would send to its own origin for these two.
  "https:b.example",
  "https:/b.example",
  " https://b.example",
  "https://b.exam\tple",
  "https://b.example\\x",
  "https://b.example?",
  "https://b.example/#",
  "https://voter:secret@b.example",
  "https://bücher.example",
  "https://A.example",
  "https://a.example.",
  "https://a.example:0443",
  "https://b.example:65536",
  "http://0x7f.1",
  "https://192.0.2.256",
  "https://[2001:db8:0::1]",
  "https://[:::]",
])("the address %j is refused", (address) => {
  expect(() => parseManifest(beside(address))).toThrow("at expServers: bad-address");
});

test.for([
  [["https://a.example", "https://a.example:443/other"], "duplicate-server"],
  [["http://localhost:1", "http://[::1]:1"], "duplicate-server"],
  [["https://a.example", "http://b.example"], "needs-https"],
  [["https://a.example", "http://127.0.0.1.example"], "needs-https"],
])("the servers %j are refused", ([expServers, code]) => {
  expect(() => parseManifest(manifestWith({ expServers }))).toThrow(code);
});

test("a host on which URL parsers disagree is refused in a new election, and taken from a board", () => {
  const manifest = beside("https://xn--0.example");
  expect(flawsOf(manifest)).toEqual([["expServers", "unreadable-address"]]);
  expect(serversOf("booth", parseManifest(manifest))).toEqual(manifest.expServers);
});

test("the code service's address cannot lead to the box, which must never see a return code", () => {
  const at = (url) => {
    const codeService = { url, key: "0".repeat(64), slotKeys: ["04".padStart(512, "0")] };
    return parseManifest(manifestWith({ scheme: "return-codes", exponents: "short", codeService }));
  };
  expect(at("https://codes.example").codeService.url).toBe("https://codes.example");
  expect(() => at("https:codes.example")).toThrow("at codeService.url: bad-address");
});

test.for([
  [{ title: undefined }, ["title"], "missing", {}],
  [{ maxWeight: "1" }, ["maxWeight"], "wrong-type", { expected: "number" }],
  [{ maxWeight: 0 }, ["maxWeight"], "too-small", { of: "number", limit: 1 }],
  [{ contact: "x".repeat(501) }, ["contact"], "too-big", { of: "string", limit: 500 }],
  [{ contact: " " }, ["contact"], "empty-text", {}],
  [{ exponents: "long" }, ["exponents"], "not-one-of", { names: ["short", "full"] }],
  [{ colour: "red" }, [], "unknown-keys", { names: ["colour"] }],
  [{ title: { english: "Text" } }, ["title", "english"], "bad-language", {}],
  [{ opens: "2027-03-01" }, ["opens"], "bad-instant", {}],
  [{ id: "0" }, ["id"], "bad-value", { detail: "Expected 32 lower-case hex digits" }],
])("a flaw in the shape is data, and a refusal names its place and cause (%#)", ([change, path, code, params]) => {
  const manifest = manifestWith(change);
  expect(inspectManifest(manifest)).toEqual({ flaws: [expect.objectContaining({ path, code, params })] });
  expect(() => parseManifest(manifest)).toThrow(`${path.join(".")}: ${params.detail ?? code}`);
});
