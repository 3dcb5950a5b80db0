/** In format 1 one message ends the voting and closes the board. */
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { demandAnswer } from "@ostrakon/transport";
import type { OfficeContext } from "../context.js";

const REQUESTS_AT_ONCE = 4;

export const publishClose = ({ signer }: OfficeContext): Promise<unknown> => signer.publish("close", {});

/** A voter's device may have kept its confirmation from the service, which would then go on giving that vote's codes. */
export async function retireCodes({ box, manifest: { id }, codeService, progress }: OfficeContext): Promise<void> {
  if (!codeService) return;
  const { confirmations } = await box.turnout(id);
  const queue = confirmations.values();
  const report = progress("retire-codes");
  let done = 0;
  async function work(): Promise<void> {
    for (const position of queue) {
      const line = canonicalJson((await box.entry(id, position)) ?? null);
      if (codeService) demandAnswer(await codeService.retire(id, line));
      report(++done, confirmations.length);
    }
  }
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));
}
