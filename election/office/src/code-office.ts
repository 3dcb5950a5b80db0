import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks, type Context } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { mostSlots, type CodeServiceClient, type Election, type Manifest, type Setup } from "@ostrakon/protocol";
import { issueSheets, type Issued } from "./code-sheets.js";
import type { Draft } from "./draft.js";

export interface CodeService {
  /** With its operator's token. */
  readonly client: CodeServiceClient;
  /** As voters reach it. */
  readonly url: string;
}

const TABLE_CHARACTERS_AT_ONCE = 2 ** 20;

/** The office's dealings with an election's code service. */
export class CodeOffice {
  readonly #service: CodeService;
  /** Shared with the service alone. With it and a table, a voter's device could work out every return code. */
  readonly #hashKey: string;

  constructor(service: CodeService, random: Random) {
    this.#service = service;
    this.#hashKey = bytesToHex(random.bytes(32));
  }

  /** What the manifest says about the service. */
  async describe(id: string, draft: Draft): Promise<Manifest["codeService"]> {
    const { client, url } = this.#service;
    return { url, ...(await client.keys(id, draft.group, mostSlots(draft))) };
  }

  issue(
    context: Context,
    setup: Setup,
    voters: readonly { readonly code: string; readonly group: string }[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Issued[]> {
    return issueSheets(context, setup, this.#hashKey, voters, onProgress);
  }

  /** Safe to repeat. */
  async hand({ manifest, group, keys }: Election, issued: readonly Issued[]): Promise<void> {
    const { client } = this.#service;
    await client.install(manifest.id, { manifest, keys: keys.map((key) => group.encode(key)), hashKey: this.#hashKey });
    const tables = issued.map(({ forService }) => forService);
    const longest = tables.reduce((most, table) => Math.max(most, JSON.stringify(table).length), 1);
    for (const part of chunks(tables, Math.floor(TABLE_CHARACTERS_AT_ONCE / longest)))
      await client.enrol(manifest.id, part);
  }
}
