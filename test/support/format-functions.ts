/** The project's function for each list of pairs in docs/vectors/pairs.json, from JSON to JSON. */
import { challengeOf, groups, hashTranscript, smallPrimes, stretch } from "@ostrakon/crypto-lib";
import { credentialOf, hashOfReceipt, messageHash, readVotingCode, setUp, withKeys } from "@ostrakon/protocol";
import { canonicalJson, digestOf } from "@ostrakon/protocol/encoding";
import { layoutOf } from "@ostrakon/protocol/return-codes";
import { generators } from "../../crypto-lib/dist/shuffle/generators.js";
import { H, Hq, parameterHash } from "../../election/protocol/dist/hashes.js";
import { trackerOf as homomorphicTracker } from "../../election/protocol/dist/schemes/homomorphic/content.js";
import { trackerOf as mixedTracker } from "../../election/protocol/dist/formats/1/schemes/transcript.js";
import { ballotFrameOf } from "../../election/protocol/dist/ballot.js";

export const bytes = (text) => Uint8Array.from(Buffer.from(text, "hex"));
export const hex = (value) => (typeof value === "bigint" ? value.toString(16) : Buffer.from(value).toString("hex"));

function itemOf(json) {
  if (Array.isArray(json)) return json.map(itemOf);
  return typeof json === "object" ? bytes(json.bytes) : json;
}

function electionOf({ manifest, keys }) {
  const setup = setUp(manifest);
  return withKeys(
    setup,
    keys.map((key) => setup.group.decodeUnchecked(key)),
  );
}

export const FORMAT_FUNCTIONS = {
  group(name) {
    const group = groups[name];
    return { p: hex(group.p), q: hex(group.q), g: group.encode(group.g) };
  },
  T: (items) => hex(hashTranscript(itemOf(items))),
  X: ({ item, length }) => hex(stretch(itemOf(item), length)),
  canonicalJson: (text) => ({ text: canonicalJson(JSON.parse(text)), digest: digestOf(JSON.parse(text)) }),
  H: ({ key, separator, items }) => hex(H(bytes(key), separator, itemOf(items))),
  Hq: ({ group, key, separator, items }) => hex(Hq(groups[group], bytes(key), separator, itemOf(items))),
  challenge: ({ group, item }) => hex(challengeOf(groups[group], itemOf(item))),
  credential({ id, typed }) {
    const { code } = readVotingCode(typed);
    if (!code) return null;
    const key = credentialOf(id, code);
    return { code, seed: key.secret, key: key.public };
  },
  HP: ({ group, n, k }) => hex(parameterHash(groups[group], n, k)),
  electionHashes(input) {
    const { HP, HB, HE } = electionOf(input);
    return { HP: hex(HP), HB: hex(HB), HE: hex(HE) };
  },
  messageHash: ({ HB, kind, body }) => hex(messageHash({ HS: bytes(HB) }, kind, digestOf(body))),
  entryHash: hashOfReceipt,
  identifier({ HE, credential, salt }) {
    const manifest = { contests: [], voterGroups: [{ id: "all", contests: [] }] };
    const identifier = hashTranscript(["ostrakon ballot identifier 1", credential, salt]);
    return {
      identifier: hex(identifier),
      HI: hex(ballotFrameOf({ manifest, HE: bytes(HE) }, "all", credential, salt).HI),
    };
  },
  homomorphicTracker({ HE, HI, elements }) {
    const contests = elements.map(() => ({}));
    const frame = { election: { HE: bytes(HE), manifest: { contests } }, contests, HI: bytes(HI) };
    return homomorphicTracker(
      frame,
      elements.map((own) => own.map(bytes)),
    );
  },
  mixedTracker: ({ HI, contests, parts }) =>
    mixedTracker({ HI: bytes(HI), contests: contests.map((id) => ({ id })) }, parts),
  primes: ({ group, count }) => smallPrimes(groups[group], count).map(Number),
  layout({ group, contests }) {
    const described = contests.map(({ options, blank, min, max }) => ({
      choose: { min, max },
      options: Array.from({ length: options }, (_, j) => ({ blank: blank && j === options - 1 })),
    }));
    const layout = layoutOf({ group, contests: described });
    return layout.contests.map(({ primes, slots }) => ({
      firstPrime: Number(primes[0]),
      lastPrime: Number(primes.at(-1)),
      slotsInPlaintext: Array.from({ length: layout.plaintexts }, (_, j) => slots.filter((own) => own === j).length),
    }));
  },
  shuffleGenerator: async ({ group, i }, engine) =>
    groups[group].encode((await generators(engine, groups[group], i))[i]),
};
