/** An entry's time can never be taken back, so nothing is signed or stored while clocks disagree (docs/recovery.md). */
import * as z from "zod/mini";
import { hashTranscript } from "@ostrakon/crypto-lib";
import type { Setup } from "./election.js";
import { hex, instant } from "./encoding/shapes.js";

/** How far two machines' clocks may be apart. */
export const CLOCK_TOLERANCE_MS = 5 * 60_000;

/** The office's signed statement of the time. It never goes onto the board. */
export const clockStatementShape = z.strictObject({ time: instant, signature: hex(64) });

export const clockHash = ({ HS }: Setup, time: string): Uint8Array => hashTranscript(["ostrakon clock 1", HS, time]);

/** What the box's clock and this device's show, in the form that a message's `{box, zoned}` takes. */
export type ClockDisagreement = Readonly<Record<"box" | "own", { instant: string; timeZone: string }>>;

/** Undefined if the two clocks agree within the tolerance. */
export function clockDisagreementOf(box: Date, own: Date, timeZone: string): ClockDisagreement | undefined {
  if (Math.abs(box.getTime() - own.getTime()) <= CLOCK_TOLERANCE_MS) return undefined;
  return { box: { instant: box.toISOString(), timeZone }, own: { instant: own.toISOString(), timeZone } };
}
