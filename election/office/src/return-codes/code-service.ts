/** The office's dealings with an election's code service. */
import { chunks } from "@ostrakon/crypto-lib";
import { mostSlots, type Election, type Manifest } from "@ostrakon/protocol";
import type { CodeServicePort } from "@ostrakon/transport";
import type { Issued } from "./code-sheets.js";
import type { Draft } from "../election-file/draft.js";

export interface CodeService {
  /** A client that has the operator's token. */
  readonly client: CodeServicePort;
  /** The server's address as voters reach it. */
  readonly url: string;
}

/** Well within nginx's default limit of 1 MiB. */
const TABLE_BYTES_AT_ONCE = 2 ** 19;

/** Resolves to what the manifest says about the service. */
export const fetchServiceKeys = async (
  { client, url }: CodeService,
  id: string,
  draft: Draft,
): Promise<Manifest["codeService"]> => ({
  url,
  ...(await client.keys(id, draft.group, mostSlots(draft))),
});

/** Installs the election on the service, and gives it these voters' tables. It is safe to repeat. */
export async function handToCodeService(
  client: CodeServicePort,
  { manifest, group, keys }: Election,
  hashKey: string,
  issued: readonly Issued[],
): Promise<void> {
  await client.install(manifest.id, { manifest, keys: keys.map((key) => group.encode(key)), hashKey });
  const tables = issued.map(({ forService }) => forService);
  const longest = tables.reduce((most, table) => Math.max(most, Buffer.byteLength(JSON.stringify(table))), 1);
  for (const part of chunks(tables, Math.floor(TABLE_BYTES_AT_ONCE / longest))) await client.enrol(manifest.id, part);
}
