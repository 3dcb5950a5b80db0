/** People know each other by name, so the refusal of a guardian's message gives the sender's name. */
import type { Rule } from "../board/rules/rule.js";
import type { ElectionState } from "../board/state.js";
import { Refusal, type Reason } from "../refusal.js";

/** A box can cause these with an honest guardian's messages, so they do not blame the sender. */
const BOX_CAN_CAUSE: readonly Reason[] = ["broken-chain", "out-of-turn", "duplicate"];

function withSender(state: ElectionState, body: unknown, error: unknown): unknown {
  if (!(error instanceof Refusal) || BOX_CAN_CAUSE.includes(error.reason)) return error;
  const { guardian } = body as { guardian: number };
  const sender = ` The message is from guardian ${guardian} (${state.guardianNames[guardian - 1]}).`;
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
