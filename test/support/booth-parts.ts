/** Ranked contests, scores and write-ins for the booth's tests. `text` makes a text from its English and its Arabic. */
import { ballotOf, exampleDraft } from "./election.js";
import { ALONE } from "./voting-links.js";

const PEOPLE = [
  ["ada", "Ada Example", "آدا مثال"],
  ["bo", "Bo Example", "بو مثال"],
  ["cy", "Cy Example", "ساي مثال"],
  ["dee", "Dee Example", "دي مثال"],
];
const PARTIES = [
  ["Amber List", "قائمة العنبر"],
  ["Students for Longer Opening Hours", "طلاب من أجل ساعات عمل أطول"],
  ["Birch List", "قائمة البتولا"],
];
const GRADES = [
  ["Reject", "مرفوض"],
  ["Poor", "ضعيف"],
  ["Fair", "مقبول"],
  ["Good", "جيد"],
  ["Excellent", "ممتاز"],
];

/** The contests by their ids. */
export function partsOfEveryKind(text = (en, ar) => ({ en, ar })) {
  const people = (count) => PEOPLE.slice(0, count).map(([id, ...name]) => ({ id, name: text(...name) }));
  const reopen = { id: "ron", name: text("Re-open nominations", "إعادة فتح الترشح"), reopen: true };
  const contests = {
    president: {
      title: text("Who should be president?", "من تختار للرئاسة؟"),
      type: "ranked",
      method: "irv",
      choose: { min: 2, max: 4 },
      blank: true,
      options: [...people(4).map((each, i) => ({ ...each, party: text(...PARTIES[i % 3]) })), reopen],
    },
    council: {
      title: text("Who should sit on the council?", "من تختار للمجلس؟"),
      type: "ranked",
      method: "stv",
      seats: 5,
      choose: { min: 0, max: 30 },
      options: Array.from({ length: 30 }, (_, i) => ({
        id: `c${i + 1}`,
        name: text(`Candidate ${i + 1} Featherstonehaugh-Okonkwo`, `المرشح ${i + 1} عبد الرحمن بن عبد العزيز`),
        party: text(...PARTIES[Math.floor(i / 10)]),
      })),
    },
    captain: {
      title: text("Who should be captain?", "من تختار لقيادة الفريق؟"),
      type: "ranked",
      method: "schulze",
      choose: { min: 0, max: 4 },
      options: people(4),
    },
    coach: {
      title: text("How good a coach would each be?", "ما تقديرك لكل مدرّب؟"),
      type: "score",
      method: "majority-judgment",
      grades: GRADES.map((name) => text(...name)),
      choose: { min: 0, max: 2 },
      options: [{ ...people(1)[0], party: text(...PARTIES[0]), description: text("Cox", "موجّهة") }, people(2)[1]],
    },
    speaker: {
      title: text("Give each speaker points", "أعطِ كل متحدث نقاطًا"),
      type: "score",
      method: "total",
      grades: Array.from({ length: 11 }, (_, i) => text(`${i}`, `${i}`)),
      choose: { min: 0, max: 2 },
      options: people(2),
    },
    treasurer: {
      title: text("Who should be treasurer?", "من تختار لأمانة الصندوق؟"),
      choose: { min: 1, max: 1 },
      writeIns: 1,
      options: [...people(2), { id: "none", name: text("Blank vote", "ورقة بيضاء"), blank: true }],
    },
    auditors: {
      title: text("Who should audit the accounts?", "من تختار لتدقيق الحسابات؟"),
      seats: 2,
      choose: { min: 0, max: 2 },
      writeIns: 2,
      options: people(2),
    },
  };
  return Object.fromEntries(Object.entries(contests).map(([id, contest]) => [id, { id, seats: 1, ...contest }]));
}

/** An election on a curve with just these contests, and one guardian. */
export const draftWith = (contests, changes = {}) =>
  exampleDraft({
    ...ALONE,
    group: "ristretto255",
    maxWeight: 1,
    languages: ["en", "ar"],
    ...ballotOf(...contests),
    ...changes,
  });
