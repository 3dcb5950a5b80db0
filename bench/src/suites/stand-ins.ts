/** A box and a code service that answer from memory, so that the client's checks of their answers can be timed. */
import { entryHash, entryOf, mostSlots, NO_ENTRY, receiptOf, sign } from "@ostrakon/protocol";
import type { Election, Entry, Message, SigningKey } from "@ostrakon/protocol";
import { approvalHash, type SheetKeys } from "@ostrakon/protocol/return-codes";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";

export interface StandIns {
  readonly box: BoxClient;
  readonly service: CodeServiceClient;
  /** The time that they have taken themselves. */
  ms: number;
}

/** `key` signs for both. They check nothing. */
export function standIns(election: Election, key: SigningKey, { confirmationKey }: SheetKeys): StandIns {
  const { manifest } = election;
  const entries: Entry[] = [];

  function answer(path: string, body: unknown): object {
    const sent = entries.at(0)?.body as { credential: string; tracker: string } | undefined;
    if (path.endsWith("/board")) {
      const message = body as Message;
      const place = { election: manifest.id, position: 0, previous: NO_ENTRY, time: manifest.opens, boxSignature: "" };
      const unsigned = receiptOf({ ...message, ...place });
      const receipt = { ...unsigned, boxSignature: sign(key, entryHash(unsigned)) };
      entries.push(entryOf(message, receipt));
      return receipt;
    }
    if (!sent || path.endsWith("/confirmations")) return { stored: 1, half: "00000000" };
    if (path.includes("/board/")) return entries[Number(path.at(-1))];
    if (path.endsWith("/codes")) {
      const approval = sign(key, approvalHash(election, sent.credential, sent.tracker));
      return { codes: new Array<string>(mostSlots(manifest)).fill("0000"), approval };
    }
    const confirmed = entries.length > 1 ? { position: 1, finalisation: "00000000" } : undefined;
    return { group: "all", weight: 1, tracker: sent.tracker, position: 0, confirmationKey, confirmed };
  }

  const fetcher: typeof fetch = (path, init) => {
    const began = performance.now();
    const text = JSON.stringify(answer(path as string, init?.body && JSON.parse(init.body as string)));
    own.ms += performance.now() - began;
    return Promise.resolve(new Response(text));
  };
  const own = { box: new BoxClient("", fetcher), service: new CodeServiceClient("", fetcher), ms: 0 };
  return own;
}
