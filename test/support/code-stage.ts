/**
 * A real code service and the office's real sheets, in either format, beside a box that signs whatever it is sent. The
 * board's rules are not under test here, and no box that follows them would help with most of these attempts.
 */
import { CodeService, openCodeStore } from "@ostrakon/code-service";
import { generateKey, groups } from "@ostrakon/crypto-lib";
import { credentialOf, entryOf, mostSlots, newSigningKey, newVotingCode, prepareBallot } from "@ostrakon/protocol";
import { receiptOf, setUp, sign, signMessage, withKeys } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { codeRequestHash, confirmationKeyOf } from "@ostrakon/protocol/return-codes";
import { IN_MEMORY } from "@ostrakon/server-kit/database";
import { SentBallot } from "@ostrakon/transport";
import { CodeServiceClient } from "@ostrakon/transport/http";
import { memoryFetch } from "@ostrakon/transport/memory";
import { ReturnCodesOffice } from "../../election/office/dist/return-codes/return-codes-office.js";
import { officeKeyOf } from "../../election/office/dist/secrets.js";
import { entryHash } from "../../election/protocol/dist/board/entry.js";
import { keyLabels } from "../../election/protocol/dist/formats/1/schemes/key-labels.js";
import { ballotOf } from "./election.js";
import { localEngine as engine } from "./jobs.js";
import { seededRandom } from "./seeded.js";

export const context = { engine, random: seededRandom("code stage") };
export const group = groups.ffdhe2048;
const [URL, TOKEN, ZEROS] = ["https://codes.invalid", "the code service's token", "0".repeat(64)];
const randomHex = (bytes) => Buffer.from(context.random.bytes(bytes)).toString("hex");

/** A manifest with one voter group, `all`. Its team has three keys, which is more than any row here needs. */
export const manifestWith = (contests, { format = 2, ...changes } = {}) => ({
  format,
  id: randomHex(16),
  trial: true,
  languages: ["en"],
  title: { en: "Rows" },
  timezone: "UTC",
  opens: "2000-01-01T00:00:00.000Z",
  closes: "3000-01-01T00:00:00.000Z",
  scheme: "mixed",
  group: "ffdhe2048",
  exponents: "short",
  guardians: { count: 1, quorum: 1 },
  expServers: [],
  credentials: [{ kind: "code" }],
  maxWeight: 1,
  keys: { office: ZEROS, box: ZEROS },
  ...ballotOf(...contests),
  ...(format === 2 && {
    minimumBallots: 1,
    weightedTotals: "covered",
    team: { office: ZEROS, keys: 3, expires: "3000-01-01T00:00:00.000Z", consent: ZEROS + ZEROS },
  }),
  ...changes,
});

/** One team's keys, which all these elections share. */
export const teamKey = await generateKey(context, group, 3);

export const electionOf = (manifest) =>
  withKeys(setUp(manifest), teamKey.publicKey.parts.slice(0, manifest.team?.keys ?? keyLabels(manifest).length));

export const newVoter = () => ({ code: newVotingCode(context.random), group: "all" });

function lenientBox(id, key) {
  const [entries, sealed, confirmationKeys] = [[], new Map(), new Map()];
  /** An entry under the box's signature, which is on no board. */
  function signed(message, election = id, signer = key) {
    const place = { election, position: entries.length, previous: ZEROS, time: new Date().toISOString() };
    const receipt = receiptOf({ ...message, ...place });
    return entryOf(message, { ...receipt, boxSignature: sign(signer, entryHash(receipt)) });
  }
  const find = (kind, credential) => entries.find((each) => each.kind === kind && each.body.credential === credential);
  return {
    entries,
    sealed,
    confirmationKeys,
    lineFor: (...args) => canonicalJson(signed(...args)),
    entry: async (_id, position) => entries[position],
    deposit: async (_id, { codes }) => codes.forEach((code) => sealed.set(code.credential, code.sealed)),
    async send(_manifest, message) {
      entries.push(signed(message));
      return { accepted: true, receipt: receiptOf(entries.at(-1)) };
    },
    async voter(_id, credential) {
      const confirmation = find("confirmation", credential);
      return {
        group: "all",
        position: find("ballot", credential)?.position,
        confirmationKey: confirmationKeys.get(credential),
        confirmed: confirmation && { position: confirmation.position, finalisation: sealed.get(credential) },
      };
    },
  };
}

/** `file` is the service's database. */
export async function startCodeStage(contests, { file = IN_MEMORY, ...changes } = {}) {
  const servers = {};
  const [service, operator] = [undefined, TOKEN].map(
    (token) => new CodeServiceClient(URL, memoryFetch(servers), token),
  );
  const stage = { service, operator, servers, seeds: { seed: randomHex(32), sheetSeed: randomHex(32) }, errors: [] };
  const log = { error: (_, message) => stage.errors.push(message) };
  /** Starts the service anew, on the same database unless another file is named. */
  stage.restart = async (other) => {
    if (other) {
      await stage.store?.close();
      stage.store = await openCodeStore(other);
    }
    servers[URL] = { codeService: await CodeService.open({ engine, store: stage.store, log }), operatorToken: TOKEN };
  };
  await stage.restart(file);

  const [officeKey, boxKey] = [officeKeyOf(stage.seeds.seed), newSigningKey(context.random)];
  const id = randomHex(16);
  const box = lenientBox(id, boxKey);
  /** Makes the election's manifest, with keys from the service. */
  stage.draft = async (own) => {
    const keys = { office: officeKey.public, box: boxKey.public };
    const bare = manifestWith(own, { id, scheme: "return-codes", keys, ...changes });
    const codeService = { url: URL, ...(await operator.keys(id, bare.group, mostSlots(bare), bare.format)) };
    stage.manifest = { ...bare, codeService };
    stage.election = electionOf(stage.manifest);
    stage.office = new ReturnCodesOffice({ box, service: operator }, stage.election, stage.seeds);
  };
  await stage.draft(contests);

  const publish = async (message) => (await box.send(stage.manifest, message)).receipt;
  return Object.assign(stage, {
    id,
    box,
    boxKey,
    officeKey,

    /** Gives a voter, with `key`, `sheet` and the `confirmationKey`. */
    async enrol(voter = newVoter()) {
      const [issued] = await stage.office.issue(engine, [voter]);
      await stage.office.handOver(stage.election, [issued]);
      const [key, confirmationKey] = [
        credentialOf(id, voter.code),
        confirmationKeyOf(id, issued.sheet.confirmationCode),
      ];
      box.confirmationKeys.set(key.public, confirmationKey.public);
      return { ...voter, ...issued, key, confirmationKey };
    },

    async seal(voter, choices, replaces = null) {
      const prepared = await prepareBallot(context, stage.election, voter);
      return { message: await prepared.seal(choices, replaces), ticket: prepared.ticket() };
    },

    sentBy: ({ key }) => new SentBallot({ box, service }, stage.election, key),

    /** Puts the ballot onto the board, and asks for its codes as the booth does. */
    async cast(voter, { message, ticket }) {
      await publish(message);
      const sent = stage.sentBy(voter);
      return { sent, answer: await sent.codes(ticket) };
    },

    /** Asks for the codes of a ballot that is on no board. */
    ask({ key }, { message, ticket }, changed = {}) {
      const hash = codeRequestHash(stage.election, message.body.tracker);
      const own = ticket && {
        annex: ticket.annex,
        oneTimeSignature: sign({ secret: ticket.secret, public: message.body.salt }, hash),
      };
      return service.codes(id, { entry: box.lineFor(message), signature: sign(key, hash), ...own, ...changed });
    },

    /** Resolves to the receipt for a message of the office's. */
    decree: (kind) => publish(signMessage(stage.election, officeKey, kind, { sequence: 1 })),
  });
}
