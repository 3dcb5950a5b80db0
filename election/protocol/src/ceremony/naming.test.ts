import { expect, test } from "vitest";
import { Refusal } from "../refusal.js";
import { namingSender } from "./naming.js";

const state = { guardianNames: ["Ada", "Bo"] };
const refuse = (reason) => {
  throw new Refusal(reason, "It is wrong.");
};
const taken = async (rule) => namingSender(rule)(state, { guardian: 2 }).verify();

test.for([
  ["by the quick checks", refuse],
  ["while its proofs are read", (reason) => ({ verify: () => refuse(reason) })],
  ["by its proofs", (reason) => ({ verify: async () => refuse(reason) })],
])("a message refused %s names its guardian, unless the box can have caused that", async ([, refusing]) => {
  await expect(taken(() => refusing("malformed"))).rejects.toMatchObject({
    reason: "malformed",
    message: "It is wrong. The message is from guardian 2 (Bo).",
  });
  await expect(taken(() => refusing("broken-chain"))).rejects.toMatchObject({ message: "It is wrong." });
});
