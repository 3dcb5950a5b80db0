import * as z from "zod/mini";
import type { GroupName } from "@ostrakon/crypto-lib";
import type { Manifest } from "@ostrakon/protocol";
import { whole } from "@ostrakon/protocol/encoding";
import { codesShape, halfShape, listPartShape, serviceKeysShape } from "@ostrakon/protocol/return-codes";
import type { CodeRequest, Codes, Erasure, Half, Installation, ListPart } from "@ostrakon/protocol/return-codes";
import type { ServiceKeys, TableEntry } from "@ostrakon/protocol/return-codes";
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

  async keys(election: string, group: GroupName, slots: number, format: Manifest["format"]): Promise<ServiceKeys> {
    return demandAnswer(await this.#post(election, "/keys", serviceKeysShape, { group, slots, format }));
  }

  async install(election: string, installation: Installation): Promise<void> {
    demandAnswer(await this.#post(election, "", storedShape, installation));
  }

  async enrol(election: string, voters: readonly TableEntry[]): Promise<void> {
    demandAnswer(await this.#post(election, "/voters", storedShape, voters));
  }

  codes(election: string, request: CodeRequest): Promise<Codes | Refused> {
    return this.#post(election, "/codes", codesShape, request);
  }

  retire(election: string, entry: string): Promise<Half | Refused> {
    return this.#post(election, "/confirmations", halfShape, { entry });
  }

  async erase(election: string, erasure: Erasure): Promise<void> {
    demandAnswer(await this.#post(election, "/erasures", storedShape, erasure));
  }

  end(election: string, entry: string): Promise<object | Refused> {
    return this.#post(election, "/end", storedShape, { entry });
  }

  async list(election: string, entry: string, from: number): Promise<ListPart> {
    return demandAnswer(await this.#post(election, "/list", listPartShape, { entry, from }));
  }

  #post<T>(election: string, route: string, shape: z.ZodMiniType<T>, body: object): Promise<T | Refused> {
    return this.#server.post(`/api/elections/${election}${route}`, shape, body, this.#token);
  }
}
