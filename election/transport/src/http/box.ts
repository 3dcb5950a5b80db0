import * as z from "zod/mini";
import { ballotPlacesShape, changeShape, entryShape, isReceiptFor, receiptShape } from "@ostrakon/protocol";
import { castWeightsShape, statusShape, turnoutShape, voterStatusShape } from "@ostrakon/protocol";
import type { BallotPlaces, BoardSource, Change, Entry, Manifest, Message, Status, Turnout } from "@ostrakon/protocol";
import type { CastWeights, VoterStatus } from "@ostrakon/protocol";
import { hex, hex32, manyOf, readChunks, readLines, whole } from "@ostrakon/protocol/encoding";
import type { Deposit } from "@ostrakon/protocol/return-codes";
import { discard, RemoteServer } from "./server.js";
import { demandAnswer, SilenceError, UnavailableError } from "../failures.js";
import type { BoxPort, Outcome } from "../ports.js";

const NEWLINE = 10;
/** This allows two values for each voter of the largest roll. */
const MAX_LIST_VALUES = 2_100_000;
/** A download can break off before its first line, and only the next request may learn why. */
const MAX_FRUITLESS_DOWNLOADS = 3;

const brokeOff = (): SilenceError => new SilenceError("The download of the board broke off.");

/** A board's bytes. A fault of the network must not reach the reader as a fault of the record. */
async function* readBoardBytes(response: Response): AsyncIterable<Uint8Array> {
  const { status, headers, body } = response;
  if (status !== 200 || !body || !headers.get("content-type")?.startsWith("application/jsonl")) {
    await discard(response);
    throw new UnavailableError(`Something other than the board came, with status ${status}.`);
  }
  let last = NEWLINE;
  try {
    for await (const chunk of readChunks(body)) {
      last = chunk.at(-1) ?? last;
      yield chunk;
    }
  } catch {
    throw brokeOff();
  }
  if (last !== NEWLINE) throw brokeOff();
}

/** The ballot box's routes. */
export class BoxClient implements BoxPort {
  readonly #server: RemoteServer;

  constructor(url: string, fetcher: typeof fetch) {
    this.#server = new RemoteServer("The ballot box", url, fetcher);
  }

  async key(): Promise<string> {
    return demandAnswer(await this.#server.get("/api/box", z.object({ key: hex32 }))).key;
  }

  status(election: string): Promise<Status | undefined> {
    return this.#lookUp(`/api/elections/${election}`, statusShape, "unknown-election");
  }

  voter(election: string, credential: string): Promise<VoterStatus | undefined> {
    return this.#lookUp(`/api/elections/${election}/voters/${credential}`, voterStatusShape, "unknown-credential");
  }

  async turnout(election: string): Promise<Turnout> {
    return demandAnswer(await this.#server.get(`/api/elections/${election}/turnout`, turnoutShape, MAX_LIST_VALUES));
  }

  async weights(election: string): Promise<CastWeights> {
    return demandAnswer(
      await this.#server.get(`/api/elections/${election}/weights`, castWeightsShape, MAX_LIST_VALUES),
    );
  }

  async entry(election: string, position: number): Promise<Entry | undefined> {
    const entry = await this.#lookUp(`/api/elections/${election}/board/${position}`, entryShape, "unknown-entry");
    if (entry && (entry.election !== election || entry.position !== position)) {
      throw new UnavailableError("The ballot box gave another entry than the one asked for.");
    }
    return entry;
  }

  ballot(election: string, tracker: string): Promise<BallotPlaces | undefined> {
    return this.#lookUp(`/api/elections/${election}/ballots/${tracker}`, ballotPlacesShape, "unknown-ballot");
  }

  async changes(election: string): Promise<Change[]> {
    const shape = z.object({ changes: manyOf(changeShape, "changes") });
    return demandAnswer(await this.#server.get(`/api/elections/${election}/changes`, shape, MAX_LIST_VALUES)).changes;
  }

  async teamElections(team: string): Promise<string[]> {
    const shape = z.object({ elections: manyOf(hex(16), "elections") });
    return demandAnswer(await this.#server.get(`/api/teams/${team}/elections`, shape)).elections;
  }

  create(message: Message<Manifest>, operatorToken: string): Promise<Outcome> {
    return this.#post("/api/elections", message.body, message, operatorToken);
  }

  send(manifest: Manifest, message: Message): Promise<Outcome> {
    return this.#post(`/api/elections/${manifest.id}/board`, manifest, message);
  }

  async deposit(election: string, deposit: Deposit): Promise<void> {
    const path = `/api/elections/${election}/finalisation-codes`;
    demandAnswer(await this.#server.post(path, z.object({ stored: whole(0) }), deposit));
  }

  /** A download that breaks off is taken up again, for as long as each attempt brings new lines. */
  board(election: string): BoardSource {
    const open = (from: number): Promise<Response> =>
      this.#server.request(`/api/elections/${election}/board?from=${from}`);
    return async function* (from) {
      for (let position = from, end = 0, fruitless = 0; fruitless < MAX_FRUITLESS_DOWNLOADS; fruitless++) {
        const response = await open(position);
        // A proxy may end a cut-off answer as if it were whole.
        end = Math.max(end, Number(response.headers.get("ostrakon-entries")));
        try {
          for await (const line of readLines(readBoardBytes(response))) {
            position++;
            fruitless = 0;
            yield line;
          }
          if (position >= end) return;
        } catch (error) {
          if (!(error instanceof SilenceError)) throw error;
        }
      }
      throw brokeOff();
    };
  }

  async #lookUp<T extends object>(path: string, shape: z.ZodMiniType<T>, absent: string): Promise<T | undefined> {
    const answer = await this.#server.get(path, shape);
    return "reason" in answer && answer.reason === absent ? undefined : demandAnswer(answer);
  }

  async #post(path: string, { id, keys }: Manifest, message: Message, operatorToken?: string): Promise<Outcome> {
    const receipt = await this.#server.post(path, receiptShape, message, operatorToken);
    if ("reason" in receipt) return receipt;
    if (receipt.election !== id || !isReceiptFor(keys.box, receipt, message))
      throw new UnavailableError("The receipt is not valid.");
    return { accepted: true, receipt };
  }
}
