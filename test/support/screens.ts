/** Elections for the booth's tests, and a walk through every screen for tests that hold each to the same rule. */
import { expect } from "@playwright/test";
import { signInSlowly, submit, visit } from "./booth.js";
import { ballotOf, exampleDraft, shuffledDraft } from "./election.js";
import { foundOffice } from "./office.js";
import { ALONE, openElection } from "./voting-links.js";

/** The quickest election to vote in: one guardian, and the example's question `statutes`, with Yes and No. */
export const oneQuestion = (changes = {}) =>
  exampleDraft({ ...ALONE, group: "electionguard3072", ...ballotOf(exampleDraft().contests[0]), ...changes });

/** `text` makes each of the officer's texts from its English and its Arabic. */
export function everyKindOfContest(text = (en, ar) => ({ en, ar })) {
  const people = (prefix, names) => names.map((name, i) => ({ id: `${prefix}${i}`, name: text(...name) }));
  const [amber, birch] = [text("Amber List", "قائمة العنبر"), text("Birch List", "قائمة البتولا")];
  return {
    languages: ["en", "ar"],
    title: text("Rowing club election", "انتخابات نادي التجديف"),
    description: text("The statutes, the board and the assembly.", "النظام الأساسي ومجلس الإدارة والجمعية."),
    contact: text("secretary@example.org", "").en,
    ...ballotOf(
      {
        id: "statutes",
        type: "yes-no",
        title: text("Do you accept the new statutes?", "هل توافق على النظام الأساسي الجديد؟"),
        description: text("They were sent with the invitation.", "أُرسل مع الدعوة."),
        seats: 1,
        choose: { min: 0, max: 1 },
        options: [
          { id: "yes", name: text("Yes", "نعم") },
          { id: "no", name: text("No", "لا") },
        ],
      },
      {
        id: "board",
        title: text("Who should sit on the board?", "من تختار لمجلس الإدارة؟"),
        seats: 2,
        choose: { min: 1, max: 2 },
        options: [
          { id: "ada", name: text("Ada Example", "آدا مثال"), party: amber, description: text("Coach", "مدرّبة") },
          { id: "bo", name: text("Bo Example", "بو مثال"), party: birch },
          { id: "cy", name: text("Cy Example", "ساي مثال"), party: amber },
          { id: "none", name: text("None of them", "لا أحد منهم"), blank: true },
        ],
      },
      {
        id: "venue",
        type: "approval",
        title: text("Which places suit you?", "أي الأماكن يناسبك؟"),
        seats: 1,
        choose: { min: 0, max: 2 },
        options: people("v", [
          ["Boathouse", "بيت القوارب"],
          ["Town hall", "دار البلدية"],
        ]),
      },
      {
        id: "assembly",
        title: text("Who should sit in the assembly?", "من تختار للجمعية؟"),
        seats: 2,
        choose: { min: 0, max: 2 },
        options: people(
          "c",
          Array.from({ length: 21 }, (_, i) => [`Candidate ${i + 1}`, `المرشح ${i + 1}`]),
        ).map((option, i) => ({ ...option, party: i < 10 ? amber : birch })),
      },
    ),
  };
}

/** Calls `look` with the name of each state. It finds things by their place, so that it works in any language. */
export async function walkTheBooth(page, { stage, servers }, shape, look) {
  const at = async (name, selector) => {
    await expect(page.locator(selector).first()).toBeVisible();
    await look(name);
  };
  const tick = (nth) => page.locator(".option").nth(nth).click();
  const next = async () => {
    const step = await page.locator(".steps").innerText();
    await submit(page);
    await expect(page.locator(".steps")).not.toHaveText(step);
  };
  const draft = exampleDraft({ ...ALONE, group: "electionguard3072", ...shape });
  const simulated = await openElection(stage, draft);
  const [link] = simulated.links;

  await visit(page, link.slice(0, -1));
  await at("loading error", "#problem:focus");
  const unopened = await foundOffice(stage, { ...draft, ...ballotOf(shape.contests[0]) });
  await visit(page, `${stage.url}/vote/${unopened.manifest.id}/`);
  await at("not open", "main:not(:has(form)) h1:focus");
  await visit(page, link);
  await at("sign-in", "h1:focus");
  await page.locator("input.code").fill("12345");
  await submit(page);
  await at("wrong code", "#problem:focus");
  await page.locator("input.code").fill(simulated.voters[0].code);
  await submit(page);

  await tick(0);
  await at("yes or no", ".option :checked");
  await next();
  await submit(page);
  await at("too few", "#problem:focus");
  for (const nth of [0, 1, 2]) await tick(nth);
  await at("overvote", "#problem:focus");
  await next();
  await at("approval", "h1:focus");
  await next();
  await tick(2);
  await page.locator("#search").fill("2");
  await at("search", ".party");
  await next();
  await at("review", "code.tracker");
  const { id, options } = shape.contests[1];
  await simulated.publish("withdrawal", { contest: id, option: options[0].id });
  await simulated.publish("notice", { text: shape.title });
  await submit(page);
  await at("news", "#problem:focus");
  await submit(page);
  await at("done", ".success h1:focus");
  await visit(page, link);
  await submit(page);
  await at("voted before", ".receipt");

  await simulated.office.close({ early: true });
  await visit(page, link);
  await at("closed", ".receipt");

  const [, board, , assembly] = shape.contests;
  const expServers = servers.all.map(({ url }) => url);
  // With long exponents, checking the servers costs so much less than the work that the booth asks under any load.
  const helped = await openElection(
    stage,
    exampleDraft({ ...ALONE, ...shape, ...ballotOf(assembly), group: "ffdhe2048", expServers }),
  );
  await signInSlowly(page, helped.links[0]);
  await at("consent", ".consent");
  await next();
  await submit(page);
  await at("consent at the review", ".consent #problem:focus");

  const coded = await openElection(stage, shuffledDraft("return-codes", { ...ALONE, ...shape, ...ballotOf(board) }));
  await visit(page, coded.links[0]);
  await submit(page);
  await tick(0);
  await next();
  await submit(page);
  await at("return codes", ".codes");
  await page.locator("input.code").fill(coded.voters[0].sheet.confirmationCode);
  await submit(page);
  await at("finalisation code", ".success h1:focus");
}
