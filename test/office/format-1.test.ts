/** An election in record format 1 has none of the later deeds, and its officer is told so. */
import { beforeAll, expect, test } from "vitest";
import { fixture, serve, setClock } from "../formats/fixtures.js";
import { ostrakonInProcess } from "../support/command.js";
import { takeAllShortcuts } from "../support/shortcuts.js";

beforeAll(takeAllShortcuts);

test("each deed is refused in plain words, and a code is still replaced", async () => {
  const stored = fixture("homomorphic");
  const { path, lines } = stored;
  setClock(lines.map((line) => JSON.parse(line)).find(({ kind }) => kind === "close").time);
  await serve(stored, "open/box");
  async function run(line, office = path("open/office")) {
    const args = [...line.split(" "), "--json", "--office", office];
    return JSON.parse((await ostrakonInProcess(args, { OSTRAKON_OPERATOR_TOKEN: "unused" }, path("."))).stdout);
  }
  const deeds = {
    update: "election update election.yaml",
    remove: "voters remove di",
    annul: "voters replace di --void",
    correct: "voters correct di --weight 1",
    withdraw: "election withdraw board bo",
    notice: "election notice Hello",
    cancel: "election cancel",
    start: "election start",
    revocations: "election revocations election.yaml",
    waive: "election close --early --waive-confirmations",
  };
  for (const [deed, line] of Object.entries(deeds))
    expect((await run(line)).error).toMatchObject({ code: "not-in-format-1", params: { deed } });
  const like = await run(`election create election.yaml --like ${path("open/office")}`, path("another"));
  expect(like.error.code).toBe("like-format-1");
  expect(await run(`voters replace ${stored.sheets()[0].id}`)).toMatchObject({ hadVoted: true, annulled: false });
});
