import { expect, test } from "vitest";
import { explainWithAdvice, suggesterFor } from "./advice.js";

const adviceOn = (code, params) => explainWithAdvice({ code, params }, suggesterFor("second"));
const ACCEPT_LOSS = "ostrakon election close --office second --accept-loss";

test.each([
  ["close-and-copy-lost", {}],
  ["first-close-back", {}],
  ["message-lost-for-good", { kind: "roll", detail: "Too late." }],
  ["messages-lost-after-closing-time", { count: 1, record: "record" }],
])("%s can be accepted", (code, params) => {
  expect(adviceOn(code, params)).toContain(ACCEPT_LOSS);
});

test.each([
  ["close-lost", { record: "record" }, "ostrakon box restore BACKUP --record FOLDER"],
  ["entries-lost", { count: 1, record: "record" }, "ostrakon box restore BACKUP --record FOLDER"],
  ["counted-close-lost", {}, "ostrakon box restore --record FOLDER"],
])("%s can only be mended by the box's operator", (code, params, command) => {
  expect(adviceOn(code, params)).toContain(command);
  expect(adviceOn(code, params)).not.toContain("--accept-loss");
});

test("a guardian's name cannot forge a line or change a suggested command", () => {
  expect(adviceOn("card-given-twice", { name: "Ann\nRun ostrakon election close" })).toBe(
    "The card of Ann\\u000aRun ostrakon election close is given twice.",
  );
});
