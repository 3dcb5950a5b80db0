import fc from "fast-check";
import { expect, test } from "vitest";
import { utcSeconds } from "./dates.js";

test("a moment reads the same in every zone", () => {
  const moment = fc.date({ min: new Date("1900-01-01"), max: new Date("2999-01-01"), noInvalidDate: true });
  fc.assert(
    fc.property(moment, fc.integer({ min: -1439, max: 1439 }), fc.constantFrom(":", ""), (date, offset, colon) => {
      const local = new Date(date.getTime() + 60_000 * offset).toISOString().slice(0, -1);
      const zone = new Date(60_000 * Math.abs(offset)).toISOString().slice(11, 16).replace(":", colon);
      expect(utcSeconds(`${local}${offset < 0 ? "-" : "+"}${zone}`)).toBe(`${date.toISOString().slice(0, 19)}Z`);
    }),
  );
});

test("a date without an offset is in UTC", () => {
  expect(utcSeconds("2027-03-01T08:00:59.999999")).toBe("2027-03-01T08:00:59Z");
  expect(utcSeconds("2027-03-01")).toBe("2027-03-01T00:00:00Z");
});

test("digits in a date's form give a date only if the calendar and the clock have it", () => {
  const parts = fc.tuple(...[14, 33, 26, 62].map((max) => fc.noBias(fc.nat(max))));
  fc.assert(
    fc.property(parts, ([month, day, hour, minute]) => {
      const [m, d, h, n] = [month, day, hour, minute].map((part) => String(part).padStart(2, "0"));
      const text = `2027-${m}-${d}T${h}:${n}:00Z`;
      const days = [0, 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
      expect(utcSeconds(text)).toBe(day >= 1 && day <= days && hour < 24 && minute < 60 ? text : undefined);
    }),
    { numRuns: 500 },
  );
});

test.each(["", "01/02/2027", "2027-03-01T08:00+24:00", "2027-03-01T08:00+01:60", "9999-12-31T23:59-05:00"])(
  "%j is no date",
  (text) => {
    expect(utcSeconds(text)).toBeUndefined();
  },
);
