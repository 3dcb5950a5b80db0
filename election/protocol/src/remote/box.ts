import * as z from "zod/mini";
import type { BoardSource } from "../board/board.js";
import { entryShape, isReceiptFor, receiptShape, type Entry, type Receipt } from "../board/entry.js";
import { linesOf } from "../board/lines.js";
import type { Manifest } from "../manifest.js";
import type { Message } from "../message.js";
import type { Deposit } from "../schemes/return-codes/messages.js";
import { hex32, whole } from "../shapes.js";
import { demandAnswer, RemoteServer, UnavailableError, type Refused } from "./server.js";
import { statusShape, voterStatusShape, type Status, type VoterStatus } from "./status.js";

export type Outcome = { readonly accepted: true; readonly receipt: Receipt } | Refused;

async function* chunksOf({ body }: Response): AsyncIterable<Uint8Array> {
  const reader = body?.getReader();
  try {
    for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) yield part.value;
  } finally {
    await reader?.cancel();
  }
}

/** The ballot box's routes. */
export class BoxClient {
  readonly #server: RemoteServer;

  constructor(url: string, fetcher: typeof fetch) {
    this.#server = new RemoteServer("The ballot box", url, fetcher);
  }

  /** The key that signs receipts, which goes into the manifest. */
  async key(): Promise<string> {
    return demandAnswer(await this.#server.get("/api/box", z.object({ key: hex32 }))).key;
  }

  /** Undefined if the box has no such election. */
  status(election: string): Promise<Status | undefined> {
    return this.#lookUp(`/api/elections/${election}`, statusShape, "unknown-election");
  }

  /** Undefined if the key is not on the roll. */
  voter(election: string, credential: string): Promise<VoterStatus | undefined> {
    return this.#lookUp(`/api/elections/${election}/voters/${credential}`, voterStatusShape, "unknown-credential");
  }

  /** Its signatures are yet to be checked. */
  entry(election: string, position: number): Promise<Entry | undefined> {
    return this.#lookUp(`/api/elections/${election}/board/${position}`, entryShape, "unknown-entry");
  }

  create(message: Message<Manifest>, operatorToken: string): Promise<Outcome> {
    return this.#post("/api/elections", message.body, message, operatorToken);
  }

  /** Safe to repeat: a message that is on the board already gets the same receipt again. */
  send(manifest: Manifest, message: Message): Promise<Outcome> {
    return this.#post(`/api/elections/${manifest.id}/board`, manifest, message);
  }

  async deposit(election: string, deposit: Deposit): Promise<void> {
    const path = `/api/elections/${election}/finalisation-codes`;
    demandAnswer(await this.#server.post(path, z.object({ stored: whole(0) }), deposit));
  }

  board(election: string): BoardSource {
    const open = (from: number): Promise<Response> =>
      this.#server.request(`/api/elections/${election}/board?from=${from}`);
    return async function* (from) {
      const response = await open(from);
      if (response.status !== 200) throw new UnavailableError(`The board came with status ${response.status}.`);
      yield* linesOf(chunksOf(response));
    };
  }

  async #lookUp<T extends object>(path: string, shape: z.ZodMiniType<T>, absent: string): Promise<T | undefined> {
    const answer = await this.#server.get(path, shape);
    return "reason" in answer && answer.reason === absent ? undefined : demandAnswer(answer);
  }

  async #post(path: string, { keys }: Manifest, message: Message, operatorToken?: string): Promise<Outcome> {
    const receipt = await this.#server.post(path, receiptShape, message, operatorToken);
    if ("reason" in receipt) return receipt;
    if (!isReceiptFor(keys.box, receipt, message)) throw new UnavailableError("The receipt is not valid.");
    return { accepted: true, receipt };
  }
}
