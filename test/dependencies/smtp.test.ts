/** What the office's mail relies on in SMTP and in nodemailer. */
import dns from "node:dns";
import { once } from "node:events";
import { createServer } from "node:net";
import os from "node:os";
import { createInterface } from "node:readline";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { Smtp } from "@ostrakon/office";
import { ABOUT_THE_RECIPIENT, NOT_ABOUT_THE_RECIPIENT } from "../support/smtp-answers.js";
import { refusing, smtpError, startSmtp } from "../support/smtp.js";

afterEach(() => vi.restoreAllMocks());

async function started(options) {
  const server = await startSmtp(options);
  onTestFinished(server.stop);
  return server;
}

function client(url, settings) {
  const smtp = new Smtp({ url, from: "vote@example.org", ...settings });
  onTestFinished(() => smtp.close());
  const send = (address, mail) => smtp.send({ to: { name: "", address }, text: "Vote", ...mail }, "", async () => {});
  return { send, close: () => smtp.close() };
}

/** Every name leads to 127.0.0.1, and no question leaves the process. Returns the names that were asked for. */
function mockDns() {
  const asked = [];
  const answering =
    (addresses) =>
    (name, _options, done = _options) => {
      asked.push(name);
      setImmediate(done, null, addresses);
    };
  vi.spyOn(dns.Resolver.prototype, "resolve4").mockImplementation(answering(["127.0.0.1"]));
  vi.spyOn(dns.Resolver.prototype, "resolve6").mockImplementation(answering([]));
  vi.spyOn(dns, "lookup").mockImplementation(answering([{ address: "127.0.0.1", family: 4 }]));
  return asked;
}

test("localhost, which may get mail without TLS, is never looked up in the DNS", async () => {
  const server = await started();
  const asked = mockDns();
  expect(await client(`smtp://localhost:${server.port}`).send("a@example.org")).toMatchObject({ state: "sent" });
  expect(asked).toEqual([]);
});

test.each(["mail.test", "127.0.0.999"])("%s gets neither password nor mail if STARTTLS is missing", async (host) => {
  const onAuth = vi.fn((_auth, _session, done) => done(null, { user: 1 }));
  const server = await started({ onAuth });
  mockDns();
  const { send } = client(`smtp://office@${host}:${server.port}`, { password: "secret" });
  await expect(send("a@example.org")).rejects.toThrow("STARTTLS");
  expect(onAuth).not.toHaveBeenCalled();
  expect(server.mails).toEqual([]);
});

test("an address beyond ASCII goes only to a server that offers SMTPUTF8", async () => {
  const onAuth = (_auth, _session, done) => done(null, { user: 1 });
  const [old, modern] = [await started({ hideSMTPUTF8: true }), await started({ onAuth })];
  const { send } = client(old.url);
  expect(await send("zoë@example.org")).toEqual({ state: "refused", detail: expect.stringContaining("SMTPUTF8") });
  await expect(client(old.url, { from: "büro@example.org" }).send("a@example.org")).rejects.toMatchObject({
    reason: "sender",
    problem: { code: "sender-not-ascii" },
  });
  expect(old.mails).toEqual([]);
  // A domain has a form in ASCII.
  expect(await send("zoe@bücher.example")).toMatchObject({ state: "sent" });

  await client(`smtp://office@127.0.0.1:${modern.port}`, { password: "secret" }).send("zoë@example.org");
  expect(modern.mails).toMatchObject([{ recipients: ["zoë@example.org"] }]);
});

test.each([421, 452])("a server that answers %i after two mails on a connection gets a new one", async (code) => {
  let limit = 2;
  const server = await started({
    onMailFrom: (_address, { transaction }, done) =>
      done(transaction > limit ? smtpError(code, "Too many messages in this connection") : undefined),
  });
  const { send } = client(server.url);
  const addresses = [..."abcdefghi"].map((name) => `${name}@example.org`);
  for (const address of addresses) expect(await send(address)).toMatchObject({ state: "sent" });
  limit = 0;
  await expect(send("late@example.org")).rejects.toMatchObject({ lasting: false });
  expect(server.mails.flatMap(({ recipients }) => recipients)).toEqual(addresses);
});

test.each(NOT_ABOUT_THE_RECIPIENT)("blames %s, and no voter, at %s: %s", async (reason, hook, answer) => {
  const server = await started();
  server.hooks[hook] = refusing(answer);
  await expect(client(server.url).send("a@example.org")).rejects.toMatchObject({
    reason,
    message: expect.stringContaining(answer),
    lasting: !(answer.startsWith("4") && ["rate", "server"].includes(reason)),
  });
});

test.each(ABOUT_THE_RECIPIENT)("only that mail is %s, at %s: %s", async (state, hook, answer) => {
  const server = await started();
  server.hooks[hook] = refusing(answer);
  expect(await client(server.url).send("a@example.org")).toEqual({ state, detail: expect.stringContaining(answer) });
});

test("an answer in several lines is read as one sentence", async () => {
  const server = createServer((socket) => socket.end("554-5.7.1 Client host\r\n554 5.7.1 rejected\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  await expect(client(`smtp://127.0.0.1:${server.address().port}`).send("a@example.org")).rejects.toMatchObject({
    reason: "relay",
    message: expect.stringMatching(/: 554 5\.7\.1 Client host rejected$/),
  });
});

test.each([
  ["desk", "xn--bcher-kva.example"],
  ["localhost.localdomain", "xn--bcher-kva.example"],
  ["laptop.local", "xn--bcher-kva.example"],
  ["desk.example.org", "desk.example.org"],
])("a machine named %s greets as %s", async (name, expected) => {
  let greeting;
  const server = await started({
    onMailFrom: (_address, session, done) => done(void (greeting = session.hostNameAppearsAs)),
  });
  vi.spyOn(os, "hostname").mockReturnValue(name);
  await client(server.url, { from: "vote@bücher.example" }).send("a@example.org");
  expect(greeting).toBe(expected);
});

test("a relay on loopback that demands STARTTLS needs no valid certificate, and any other does", async () => {
  const server = await started({
    disabledCommands: [],
    allowInsecureAuth: false,
    onAuth: (_auth, _session, done) => done(null, { user: 1 }),
    onMailFrom: (_address, { secure }, done) => done(secure ? null : smtpError(530, "Must issue a STARTTLS command")),
  });
  mockDns();
  const send = (host) => client(`smtp://${host}:${server.port}`, { password: "secret" }).send("a@example.org");
  for (const host of ["127.0.0.1", "office@localhost"]) expect(await send(host)).toMatchObject({ state: "sent" });
  await expect(send("office@mail.test")).rejects.toMatchObject({ reason: "tls", lasting: true });
  expect(server.mails).toHaveLength(2);
});

test("names and subjects add no header, and long lines and lone dots arrive as they were", async () => {
  const server = await started();
  const text = `${"x".repeat(3000)}\n.\nThe end\n`;
  const to = { name: "Ada\r\nBcc: b@example.org", address: "a@example.org" };
  await client(server.url).send("", { to, subject: "Vote\r\nBcc: c@example.org", text });
  const [mail] = server.mails;
  expect(mail).toMatchObject({ recipients: ["a@example.org"], text });
  expect(mail.headers.map(({ key }) => key)).not.toContain("bcc");
});

test("the connection ends though the server never answers QUIT", async () => {
  const answers = { EHLO: "250 Hello", MAIL: "250 OK", RCPT: "250 OK", DATA: "354 Go on", ".": "250 Taken" };
  const heard = [];
  const server = createServer((socket) => {
    socket.write("220 Ready\r\n");
    createInterface(socket).on("line", (line) => {
      const [verb] = line.split(" ");
      if (heard.push(verb) && answers[verb]) socket.write(`${answers[verb]}\r\n`);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { send, close } = client(`smtp://127.0.0.1:${server.address().port}`);
  expect(await send("a@example.org")).toMatchObject({ state: "sent" });
  close();
  await once(server.close(), "close");
  expect(heard.at(-1)).toBe("QUIT");
}, 20_000);
