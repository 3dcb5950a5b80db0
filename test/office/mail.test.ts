import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { readTemplate } from "@ostrakon/office";
import { readLink } from "@ostrakon/protocol";
import { OSTRAKON, ostrakon, ostrakonInProcess } from "../support/command.js";
import { exampleDraft, startMemoryStage, startStage } from "../support/election.js";
import { castWith, listOf, openOffice, problem } from "../support/office.js";
import { selfSigned } from "../support/openssl.js";
import { takeAllShortcuts } from "../support/shortcuts.js";
import { refusing, smtpError, startSmtp, votingLinkIn } from "../support/smtp.js";

beforeAll(takeAllShortcuts);

const FROM = "Election office <vote@example.org>";
/** Only the box on loopback can be reached by another process. */
const [stage, loopback] = [await startMemoryStage("mail"), await startStage("mail by processes")];
beforeAll(
  () => void vi.stubGlobal("fetch", (url, init) => (url.startsWith(loopback.url) ? loopback : stage).fetch(url, init)),
);
afterAll(() => Promise.all([stage.stop(), loopback.stop()]));
let smtp;
beforeEach(async () => (smtp = await startSmtp()));
afterEach(() => smtp.stop());

const draft = (changes) =>
  exampleDraft({ trial: true, group: "electionguard3072", guardians: { count: 1, quorum: 1 }, ...changes });
const opened = (...people) => openOffice(stage, draft(), listOf(...people));
const recipients = () => smtp.mails.map((mail) => mail.recipients.join().replace("@example.org", ""));

const send = ({ office }, { kind = "invitation", ...options } = {}) =>
  office.sendMail(kind, { url: smtp.url, from: FROM }, { pausesMs: [0, 0], ...options });

const many = (count) => Array.from({ length: count }, (_, i) => `v${i}`);
const codes = (officer, ...args) => ostrakonInProcess(["codes", ...args, "--office", officer.folder]);
const mailCommand = (officer, ...args) => codes(officer, "mail", "--smtp", smtp.url, "--from", FROM, ...args);

/** The server takes `count` more mails, and then gives the answer. Returns the addresses that it is asked for. */
function limitTo(count, answer) {
  const [asked, limit] = [[], smtp.mails.length + count];
  smtp.hooks.onRecipient = (address) => asked.push(address) && smtp.mails.length >= limit && refusing(answer)();
  return asked;
}

test("mails each voter their own code, once, in their language", async () => {
  const title = { en: "Board\nBcc: spy@example.org", de: "Vorstand" };
  const officer = await openOffice(
    stage,
    draft({ languages: ["en", "de"], title }),
    listOf(
      { id: "1", email: "o'neil@example.org", name: '"{code}", <spy@example.org>' },
      { id: "2", email: "b@example.org", name: "Dörte", language: "de" },
      { id: "3" },
    ),
  );
  await send(officer);
  await send(officer);
  expect(recipients()).toEqual(["o'neil", "b"]);
  const links = await officer.links();
  expect(smtp.mails.map(votingLinkIn)).toEqual([links[1], links[2]]);
  expect(smtp.mails.map(({ subject }) => subject)).toEqual([
    "Your invitation to vote: Board Bcc: spy@example.org",
    "Ihre Einladung zur Stimmabgabe: Vorstand",
  ]);
  expect(smtp.mails[0].to).toEqual([{ name: '"{code}", <spy@example.org>', address: "o'neil@example.org" }]);
  expect(smtp.mails[0].text).toContain('Hello "{code}", <spy@example.org>,');
  expect(smtp.mails[1].text).toMatch(/^Guten Tag Dörte,[^]*\(Europe\/Zurich, GMT\+[12]\)/);
  expect(await officer.standings()).toEqual(["mailed", "mailed", "no-address"]);
  expect(await castWith(stage, votingLinkIn(smtp.mails[1]), {})).toMatchObject({ accepted: true });

  await send(officer, { voters: ["B@Example.org"] });
  expect(recipients()).toEqual(["o'neil", "b", "b"]);
});

test("retries what is put off, and leaves what is refused until the address is corrected", async () => {
  const officer = await opened("a", "grey", "typo", "full", "spam");
  let greylisted = 0;
  smtp.hooks.onRecipient = (address) => {
    if (address.startsWith("grey") && greylisted++ < 2) throw smtpError(451, "Greylisted");
    if (address.startsWith("typo")) throw smtpError(550, "No such user");
    if (address.startsWith("full")) throw smtpError(452, "Mailbox full");
  };
  smtp.hooks.onMail = (mail) => {
    if (mail.recipients[0].startsWith("spam")) throw smtpError(554, `Blocked ${votingLinkIn(mail).toLowerCase()}`);
  };
  const { failures } = await send(officer);
  expect(await officer.standings()).toEqual(["mailed", "mailed", "refused", "deferred", "refused"]);
  const { detail } = failures.at(-1);
  expect(detail).toContain("Blocked");
  expect(detail.toUpperCase()).not.toContain(readLink((await officer.links()).spam).code.slice(0, 5));

  smtp.hooks.onRecipient = smtp.hooks.onMail = undefined;
  const corrected = listOf(
    { id: "a", email: "moved@example.org" },
    "grey",
    { id: "typo", email: "right@example.org" },
    "full",
    "spam",
  );
  const { kept } = await officer.office.importVoters({ voters: corrected });
  expect(kept).toMatchObject([{ id: "a", what: "address" }]);
  await send(officer);
  expect(recipients().sort()).toEqual(["a", "full", "grey", "right", "spam"]);
});

test("sends again after a line that broke before the mail, but not after one that broke behind it", async () => {
  const officer = await opened("early", "late", "c");
  let broken = false;
  smtp.hooks.onRecipient = () => {
    if (!broken) smtp.hangUp();
    broken = true;
  };
  smtp.hooks.onMail = (mail) => mail.recipients[0].startsWith("late") && smtp.hangUp();
  await send(officer);
  await send(officer);
  expect(recipients()).toEqual(["late", "c", "early"]);
  expect(await officer.standings()).toEqual(["mailed", "unsure", "mailed"]);

  // The first copy may have arrived, whatever becomes of a second, so the code must not go to another address too.
  smtp.hooks.onRecipient = () => {
    throw smtpError(550, "No such user");
  };
  await send(officer, { retry: true });
  const moved = listOf("early", { id: "late", email: "other@example.org" }, "c");
  const { kept } = await officer.office.importVoters({ voters: moved });
  expect(kept).toMatchObject([{ id: "late", what: "address" }]);
  expect(await officer.standings()).toEqual(["mailed", "unsure", "mailed"]);
});

describe("a refusal that is not about the recipient", () => {
  test("stops the run at once, and later runs reach every voter once", async () => {
    const officer = await opened(...many(12));
    const asked = limitTo(4, "550 5.4.5 Daily user sending limit exceeded.");
    const { status, stdout } = await mailCommand(officer);
    expect(asked).toHaveLength(5);
    expect(status).toBe(1);
    expect(stdout).toMatch(/sent 4 of 12[^]*5\.4\.5[^]*Next: wait until the quota/);
    expect(stdout).not.toMatch(/wrong address|--retry/);
    expect((await officer.standings()).slice(3, 6)).toEqual(["mailed", "deferred", "waiting"]);
    limitTo(4, "454 Throttling failure: Daily message quota exceeded.");
    await send(officer);
    expect(officer.warnings).not.toContainEqual(expect.objectContaining({ code: "retrying" }));
    limitTo(4, "550 5.4.5 Daily user sending limit exceeded.");
    expect(await mailCommand(officer)).toMatchObject({ status: 0 });
    expect(recipients().sort()).toEqual(many(12).sort());
  });

  test("in unknown words stops it after three, and leaves nobody out", async () => {
    const officer = await opened(...many(9));
    const asked = limitTo(2, "550 Tageskontingent erreicht");
    expect((await send(officer)).stopped).toMatchObject({ reason: "unclear" });
    expect(asked).toHaveLength(5);
    expect(await officer.standings()).not.toContain("refused");
    limitTo(6, "550 Tageskontingent erreicht");
    await send(officer);
    limitTo(1, "550 Tageskontingent erreicht");
    await send(officer);
    expect(recipients().sort()).toEqual(many(9).sort());
  });

  test("that blames twenty addresses in a row is believed only at the second try", async () => {
    const officer = await opened(...many(23));
    smtp.hooks.onRecipient = (address) => Number(/\d+/.exec(address)) < 21 && refusing("550 No such user")();
    expect((await send(officer)).stopped.problem).toMatchObject({
      code: "mail-server-took-none",
      params: { count: 20, detail: expect.stringContaining("No such user") },
    });
    expect(await officer.standings()).not.toContain("refused");
    expect((await send(officer)).stopped).toBeUndefined();
    expect(await officer.standings()).toEqual([...Array(21).fill("refused"), "mailed", "mailed"]);
    smtp.hooks.onRecipient = undefined;
    expect(await send(officer)).toMatchObject({ due: 0, heldBack: 21, unreached: true });
    expect(await send(officer, { retry: true })).toMatchObject({ due: 21, sent: 21, unreached: false });
  });

  test("about the rate is waited out for as long as mail gets through", async () => {
    const officer = await opened(...many(8));
    let tries = 0;
    smtp.hooks.onMail = () => ++tries % 2 === 0 && refusing("454 Throttling failure: Maximum sending rate exceeded.")();
    const { stopped, warnings } = await send(officer);
    expect([stopped, recipients().sort()]).toEqual([undefined, many(8)]);
    const refusal = {
      code: "mail-server-refuses",
      params: { detail: expect.stringContaining("Maximum sending rate") },
    };
    expect(warnings).toMatchObject(
      Array(7)
        .fill([refusal, { code: "retrying" }])
        .flat(),
    );
  });

  test("but comes for only one address does not keep the mail from the others", async () => {
    const officer = await opened("outside", "b", "c");
    limitTo(0, "554 5.7.1 Relay access denied");
    for (let run = 0; run < 3; run++) await send(officer);
    smtp.hooks.onRecipient = (address) => address.startsWith("outside") && refusing("554 5.7.1 Relay access denied")();
    for (let run = 0; run < 2; run++) await send(officer);
    expect(await officer.standings()).toEqual(["deferred", "mailed", "mailed"]);
  });

  test("that is stored as refused holds back neither invitation nor reminder", async () => {
    const details = [
      "Data command failed: 550-5.4.5 Daily user sending limit exceeded. For more information on Gmail\n550 5.4.5 sending",
      "Message failed: 554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException; Failed to process",
      "Can't send mail - all recipients were rejected: 550-Verification failed for <vote@example.org>\n550-No Such User Here",
      "Can't send mail - all recipients were rejected: 550 Tageskontingent erreicht",
      "Can't send mail - all recipients were rejected: 550 5.1.1 <v4@example.org>: Recipient address rejected: User unknown",
    ];
    const officer = await opened(...many(5));
    const storeRefusals = (way) =>
      officer.at(({ store }) =>
        store.saveDeliveries(
          details.map((detail, i) => ({ voter: `V${i}`, serial: 0, way, state: "refused", detail })),
          new Date(),
        ),
      );
    await storeRefusals("invitation");
    expect(await officer.standings()).toEqual(["deferred", "deferred", "deferred", "refused", "refused"]);
    await send(officer);
    await storeRefusals("reminder 1");
    await send(officer, { kind: "reminder" });
    expect(recipients()).toEqual([...many(4), ...many(4)]);
  });
});

test.each(["550 No such user", "550 Administrative prohibition"])(
  "succeeds once the voter whose mail got %s has a sheet",
  async (answer) => {
    const officer = await opened("a", "typo");
    limitTo(1, answer);
    for (let run = 0; run < 2; run++)
      expect(await mailCommand(officer)).toMatchObject({ status: 1, stdout: expect.stringContaining("codes print") });
    await codes(officer, "print", join(officer.folder, "sheets"));
    expect(await mailCommand(officer)).toMatchObject({ status: 0, stdout: expect.not.stringContaining("--retry") });
    expect(await mailCommand(officer, "--voter", "typo")).toMatchObject({ status: 1 });
  },
);

test("takes an address in other capitals for the same one", async () => {
  const officer = await opened("a", "b");
  smtp.hooks.onMail = () =>
    smtp.mails.length === 1 &&
    officer.at(async ({ store }) => {
      const [voter] = await store.findMembers("key", ["B"]);
      await store.changeVoters({ written: [{ ...voter, listed: { ...voter.listed, email: "B@Example.org" } }] });
    });
  await send(officer);
  expect(await officer.standings()).toEqual(["mailed", "mailed"]);
  const twin = { id: "twin", email: "A@Example.org" };
  await expect(officer.office.addVoter(twin)).rejects.toMatchObject(problem("address-on-roll", { otherId: "a" }));
  expect(await officer.office.replaceVoter("A@Example.org")).toMatchObject({ id: "a" });
});

test("lists who has not voted, without a code and without counting one as handed out", async () => {
  const officer = await opened("a", { id: "b", name: "=Zoë" }, "c");
  const links = await officer.links();
  await castWith(stage, links.a, {});
  // A list that was made from a mail-merge file has the codes among its other columns.
  const again = listOf("a", { id: "b", name: "=Zoë", extra: { link: links.b } }, "c");
  await officer.office.importVoters({ voters: again });
  const csv = "id,name,email,group,weight,status\r\nb,'=Zoë,,all,1,no-address\r\nc,,c@example.org,all,1,waiting\r\n";
  expect(await codes(officer, "status", "--not-voted", "--csv")).toMatchObject({ status: 0, stdout: csv });
  for (const flags of [[], ["--not-voted"]]) {
    const { stdout } = await codes(officer, "status", "--json", ...flags);
    expect(JSON.parse(stdout).voters).toContainEqual(expect.objectContaining({ id: "b" }));
    expect(stdout).not.toContain(readLink(links.b).code);
  }
  expect(await officer.standings()).toEqual(["waiting", "no-address", "waiting"]);
  await officer.office.close({ early: true });
  expect(await codes(officer, "status", "--not-voted")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Not voted: 2 of 3\n  b, =Zoë, no-address\n  c, c@example.org, waiting\n"),
  });
});

test.each([
  ["SIGKILL", ["mailed", "unsure", "mailed", "mailed"], 1],
  ["SIGINT", ["mailed", "mailed", "mailed", "mailed"], 0],
])("resumes after %s in the middle of a mail, and sends none twice", async (signal, expected, status) => {
  const officer = await openOffice(loopback, draft(), listOf("a", "b", "c", "d"));
  const args = ["codes", "mail", "--office", officer.folder, "--smtp", smtp.url, "--from", FROM];
  const child = spawn(process.execPath, [OSTRAKON, ...args]);
  const ended = once(child, "close");
  let second;
  smtp.hooks.onMail = async () => {
    if (smtp.mails.length !== 2) return;
    second = await ostrakonInProcess(args);
    child.kill(signal);
    await Promise.race([ended, once(child.stderr, "data")]);
  };
  await ended;
  expect(second).toMatchObject({ status: 2, stderr: expect.stringContaining("Another command is sending") });
  expect(recipients()).toEqual(["a", "b"]);
  expect(await ostrakonInProcess(args)).toMatchObject({ status, stdout: expect.stringContaining("sent 2 of 2") });
  expect(recipients()).toEqual(["a", "b", "c", "d"]);
  expect(await officer.standings()).toEqual(expected);
});

test("does not mail a code that was replaced while the run was under way", async () => {
  const officer = await opened("a", "b");
  smtp.hooks.onMail = () => smtp.mails.length === 1 && officer.office.replaceVoter("b", { email: "new@example.org" });
  await send(officer);
  // The list still has the address that the code was taken from.
  await officer.office.importVoters({ voters: listOf("a", "b") });
  await officer.office.replaceVoter("a", { withhold: true });
  await send(officer);
  expect(await officer.standings()).toEqual(["withheld", "mailed"]);
  expect(recipients()).toEqual(["a", "new"]);
  expect(smtp.mails[1].text).toContain("replaces your earlier one");
  expect(await castWith(stage, votingLinkIn(smtp.mails[1]), {})).toMatchObject({ accepted: true });
});

test("does not mail a voter who was removed while the run was under way", async () => {
  const officer = await opened("a", "b", "c");
  smtp.hooks.onMail = () => smtp.mails.length === 1 && officer.office.removeVoter("b");
  await send(officer);
  expect(recipients()).toEqual(["a", "c"]);
});

test("reminds those who have not voted, once for each reminder, and nobody after the close", async () => {
  const officer = await opened("a", "b", "c");
  await send(officer);
  const links = smtp.mails.splice(0).map(votingLinkIn);
  await castWith(stage, links[0], {});
  await send(officer, { kind: "reminder" });
  await send(officer, { kind: "reminder" });
  await castWith(stage, links[2], {});
  await send(officer, { kind: "reminder", next: true });
  expect(recipients()).toEqual(["b", "c", "b"]);
  expect(smtp.mails[2].subject).toMatch(/^Reminder/);
  stage.clock.aheadMs = 25 * 3_600_000;
  await expect(send(officer, { kind: "reminder", next: true })).rejects.toMatchObject(problem("voting-ended"));
  stage.clock.aheadMs = 0;
});

test("logs in over TLS, and shows neither a wrong password nor trusts an unknown certificate", async () => {
  const officer = await openOffice(loopback, draft(), listOf("a"));
  const { cert, key } = selfSigned(loopback.folder);
  const password = "p@ss/word%41";
  const secure = await startSmtp({
    secure: true,
    authOptional: false,
    cert: readFileSync(cert),
    key: readFileSync(key),
    onAuth: (auth, _session, done) =>
      auth.username === "vote@example.org" && auth.password === password
        ? done(null, { user: 1 })
        : done(smtpError(535, `${auth.password} is wrong`)),
  });
  const server = `smtps://vote@example.org@127.0.0.1:${secure.port}`;
  const args = ["codes", "mail", "--office", officer.folder, "--smtp", server, "--from", FROM];
  // Node reads its extra certificates only when it starts.
  const run = (env) => ostrakon(args, env);
  const untrusted = await ostrakonInProcess(args, { OSTRAKON_SMTP_PASSWORD: password });
  expect(untrusted).toMatchObject({ status: 1, stdout: expect.stringMatching(/self.signed/) });
  const wrong = await run({ OSTRAKON_SMTP_PASSWORD: "hunter2", NODE_EXTRA_CA_CERTS: cert });
  expect(wrong).toMatchObject({ status: 1, stdout: expect.stringContaining("535 … is wrong") });
  expect(untrusted.stdout).toMatch(/Next: .*NODE_EXTRA_CA_CERTS/);
  expect(wrong.stdout).toMatch(/Next: correct the login.*OSTRAKON_SMTP_PASSWORD/);
  expect(await run({ OSTRAKON_SMTP_PASSWORD: password, NODE_EXTRA_CA_CERTS: cert })).toMatchObject({ status: 0 });
  expect(secure.mails).toHaveLength(1);
  await secure.stop();
});

describe("a template", () => {
  test("is read as Notepad saves it, and filled in", async () => {
    const officer = await opened({ id: "007", email: "a@example.org", name: "Zoë" });
    const file = join(officer.folder, "letter.txt");
    writeFileSync(file, "\ufeffSubject: Wahl – {title}\r\n\r\nLiebe {name} ({id})\r\n{code}\r\n", "utf16le");
    const args = ["codes", "mail", "--office", officer.folder, "--template", file];
    const dry = await ostrakonInProcess([...args, "--dry-run"]);
    expect(dry.stdout).toContain("Liebe Zoë (007)\nXXXXX-");
    await ostrakonInProcess([...args, "--smtp", smtp.url, "--from", FROM]);
    const { code } = readLink((await officer.links())["007"]);
    expect(smtp.mails).toMatchObject([{ subject: "Wahl – Board election 2027", text: `Liebe Zoë (007)\n${code}\n` }]);
  });

  test.each([
    ["Dear {name}\n{link}", "template-without-subject"],
    ["Subject: Vote\n\n{link} {Name}", "template-unknown-field"],
    ["Subject: Vote\n\nDear {name}", "template-without-secret"],
    ["Subject: {code}\n\n{link}", "template-secret-in-subject"],
    [`Subject: Vote\n\n{link}${" ".repeat(2 ** 16)}`, "template-too-large"],
  ])("is refused (%#)", (text, code) => {
    expect(() => readTemplate(Buffer.from(text))).toThrow(
      expect.objectContaining({ problem: expect.objectContaining({ code }) }),
    );
  });
});
