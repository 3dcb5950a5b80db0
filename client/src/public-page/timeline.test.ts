import { expect, test } from "vitest";
import { momentsOf, phaseOf } from "./timeline.js";

const hour = (number) => `2027-03-01T${String(number).padStart(2, "0")}:00:00.000Z`;

/** An election from 9:00 to 17:00. `deeds` has the hour of each. */
function told(now, phase, deeds, { format = 2, closes = 17, awaitsStart = undefined } = {}) {
  const changes = Object.entries(deeds).map(([kind, time]) => ({ kind, time: hour(time) }));
  const report = { phase, changes, closes: hour(closes), awaitsStart };
  const situation = { manifest: { format, opens: hour(9), closes: hour(17) }, report, now: hour(now) };
  const moments = momentsOf(situation).map(({ label, when, note }) =>
    [label, when.awaits ?? new Date(when.instant).getUTCHours(), note].join(" ").trim(),
  );
  return `${phaseOf(situation)}: ${moments.join(", ")}`;
}

const CUE = { awaitsStart: true };

test.for([
  ["setup: plannedBeginning 9, plannedEnd 17", 8, "setup", {}],
  ["setup: plannedBeginning opening, plannedEnd 17", 10, "setup", {}],
  ["setup: plannedBeginning 9, plannedEnd 17", 10, "setup", {}, { format: 1 }],
  ["setup: plannedBeginning start, plannedEnd 17", 10, "setup", {}, CUE],
  ["notBegun: begins 9, ends 17", 8, "open", { open: 7 }],
  ["awaitsStart: plannedBeginning start, plannedEnd 17", 11, "open", { open: 10 }, CUE],
  ["ended: plannedBeginning start, closedBeforeBeginning 17", 18, "open", { open: 10 }, CUE],
  ["open: began 12, ends 17", 13, "open", { open: 10, start: 12 }],
  ["open: began 9, ends 20 extended", 18, "open", { open: 7, extension: 12 }, { closes: 20 }],
  ["ended: began 9, ended 12 closedEarly", 13, "open", { open: 7, stop: 12 }, { closes: 12 }],
  ["closed: began 9, ended 12 closedEarly", 19, "closed", { open: 7, stop: 12, close: 18 }],
  ["counted: began 9, ended 12 closedEarly", 19, "counted", { open: 7, close: 12 }, { format: 1 }],
  ["counted: began 9, ended 17", 19, "counted", { open: 7, close: 18 }],
  ["closed: plannedBeginning 9, closedBeforeBeginning 8", 10, "closed", { open: 7, stop: 8, close: 8 }],
  ["cancelled: cancelledBeforeBeginning 12", 13, "cancelled", { cancel: 12 }],
  ["cancelled: cancelledBeforeBeginning 12", 13, "cancelled", { open: 10, cancel: 12 }, CUE],
  ["cancelled: began 9, cancelled 12", 13, "cancelled", { open: 7, cancel: 12 }],
  ["cancelled: began 9, ended 17, cancelled 18", 19, "cancelled", { open: 7, cancel: 18 }],
])("%s (case %#)", ([expected, ...situation]) => {
  expect(told(...situation)).toBe(expected);
});
