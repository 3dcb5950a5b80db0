/** What the office has said about the ballot since its text was fixed, as the status and the log show it. */
import * as z from "zod/mini";

export const withdrawalFields = { contest: z.string(), option: z.string() };
/** An option that can no longer win. */
export type Withdrawal = Readonly<Record<keyof typeof withdrawalFields, string>>;

/** By language tag. */
export const noticeText = z.record(z.string(), z.string());
