/** What a manifest needs from its code service. */
import { mostSlots, type Manifest } from "@ostrakon/protocol";
import type { CodeServicePort } from "@ostrakon/transport";
import type { Draft } from "../election-file/draft.js";

export interface CodeService {
  /** A client that has the operator's token. */
  readonly client: CodeServicePort;
  /** The server's address as voters reach it. */
  readonly url: string;
}

/** Resolves to what the manifest says about the service. A changed draft asks again. */
export const fetchServiceKeys = async (
  { client, url }: CodeService,
  id: string,
  draft: Draft,
  format: Manifest["format"],
): Promise<Manifest["codeService"]> => ({
  url,
  ...(await client.keys(id, draft.group, mostSlots(draft), format)),
});
