/** For callers that keep a guardian's state themselves. */
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Context } from "@ostrakon/crypto-lib";
import type { Board, Message, SigningKey } from "@ostrakon/protocol";
import { prepareRequest, summaryOf } from "./auditor/requests.js";
import { LocalKeyHolder } from "./holder/local-key-holder.js";
import type { Notes } from "./holder/notes.js";

export interface GuardianSecrets extends Notes {
  readonly key: SigningKey;
}

/** The guardian's next messages, or undefined while it waits for others. It agrees to any closed board. */
export async function guardianStep(
  context: Context,
  board: Board,
  { key, ...notes }: GuardianSecrets,
  onProgress?: (done: number, total: number) => void,
): Promise<{ secrets: GuardianSecrets; messages: readonly Message[] } | undefined> {
  const { manifest, HB } = board.state.setup;
  const profile = { name: "", key: key.public, election: manifest.id, manifestHash: bytesToHex(HB) };
  const holder = new LocalKeyHolder(context, profile, key, notes, (latest) => Promise.resolve(void (notes = latest)));
  const summary = summaryOf(board.state);
  await holder.approve(summary);
  const request = await prepareRequest(board, key.public);
  const messages = request && (await holder.answer(summary, request, onProgress));
  return messages && { messages, secrets: { ...notes, key } };
}
