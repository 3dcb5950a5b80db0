/** People know each other by name, so a refusal of a guardian's message gives it beside the number. */
import type { Rule } from "../board/rules/rule.js";
import type { ElectionState } from "../board/state.js";
import { Refusal, type Reason } from "../refusal.js";

export const guardianInWords = ({ guardianNames }: ElectionState, guardian: number): string =>
  `guardian ${guardian} (${guardianNames[guardian - 1]})`;

/** A box can bring these about with an honest guardian's messages. */
const BOXS_DOING: readonly Reason[] = ["broken-chain", "out-of-turn", "duplicate"];

function withSender(state: ElectionState, body: unknown, error: unknown): unknown {
  if (!(error instanceof Refusal) || BOXS_DOING.includes(error.reason)) return error;
  const sender = ` The message is from ${guardianInWords(state, (body as { guardian: number }).guardian)}.`;
  return new Refusal(error.reason, error.message + sender);
}

/** A rule for a guardian's message, whose refusals name the sender. Only for messages whose signature has been checked. */
export const namingSender =
  (rule: Rule): Rule =>
  (state, body, time) => {
    try {
      const step = rule(state, body, time);
      return {
        ...step,
        async verify(tools) {
          try {
            await step.verify?.(tools);
          } catch (error) {
            throw withSender(state, body, error);
          }
        },
      };
    } catch (error) {
      throw withSender(state, body, error);
    }
  };
