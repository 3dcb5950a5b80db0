import * as z from "zod/mini";
import type { GroupName } from "@ostrakon/crypto-lib";
import { whole } from "@ostrakon/protocol/encoding";
import { codesShape, serviceKeysShape } from "@ostrakon/protocol/return-codes";
import type { Codes, Installation, ServiceKeys, TableEntry } from "@ostrakon/protocol/return-codes";
import { RemoteServer } from "./server.js";
import { demandAnswer, type Refused } from "../failures.js";
import type { CodeServicePort } from "../ports.js";

const storedShape = z.object({ stored: whole(0) });

/** The code service's routes. Those that set an election up need its operator's token. */
export class CodeServiceClient implements CodeServicePort {
  readonly #server: RemoteServer;
  readonly #token: string | undefined;

  constructor(url: string, fetcher: typeof fetch, operatorToken?: string) {
    this.#server = new RemoteServer("The code service", url, fetcher);
    this.#token = operatorToken;
  }

  async keys(election: string, group: GroupName, slots: number): Promise<ServiceKeys> {
    return demandAnswer(await this.#post(election, "/keys", serviceKeysShape, { group, slots }));
  }

  async install(election: string, installation: Installation): Promise<void> {
    demandAnswer(await this.#post(election, "", storedShape, installation));
  }

  async enrol(election: string, voters: readonly TableEntry[]): Promise<void> {
    demandAnswer(await this.#post(election, "/voters", storedShape, voters));
  }

  codes(election: string, entry: string, signature: string): Promise<Codes | Refused> {
    return this.#post(election, "/codes", codesShape, { entry, signature });
  }

  async retire(election: string, entry: string): Promise<void> {
    demandAnswer(await this.#post(election, "/confirmations", storedShape, { entry }));
  }

  #post<T>(election: string, route: string, shape: z.ZodMiniType<T>, body: object): Promise<T | Refused> {
    return this.#server.post(`/api/elections/${election}${route}`, shape, body, this.#token);
  }
}
