import { once } from "node:events";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

export const smtpError = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/** A hook that gives this answer, such as "550 No such user". */
export const refusing = (answer) => () => Promise.reject(smtpError(Number(answer.slice(0, 3)), answer.slice(4)));

/** It greets at once, without the tenth of a second in which smtp-server waits for clients that talk too early. */
class PromptServer extends SMTPServer {
  connect(...args) {
    super.connect(...args);
    const connection = [...this.connections].at(-1);
    connection.connectionReady();
    connection.connectionReady = () => undefined;
  }
}

/**
 * A real SMTP server on loopback. `hooks.onSender`, `hooks.onRecipient` and `hooks.onMail` may throw an `smtpError`. A
 * mail is in `mails` from the moment that the server has all of it, unless `onMail` throws.
 */
export async function startSmtp(options = {}) {
  const mails = [];
  const hooks = {};
  const asking = (hook) => (item, _session, done) =>
    Promise.resolve(item.address)
      .then((address) => hooks[hook]?.(address))
      .then(() => done(), done);
  const server = new PromptServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    closeTimeout: 100,
    onMailFrom: asking("onSender"),
    onRcptTo: asking("onRecipient"),
    onData(stream, { envelope }, done) {
      const take = async () => {
        const mail = {
          ...(await PostalMime.parse(await buffer(stream))),
          recipients: envelope.rcptTo.map(({ address }) => address),
        };
        mails.push(mail);
        try {
          await hooks.onMail?.(mail);
        } catch (error) {
          mails.splice(mails.indexOf(mail), 1);
          throw error;
        }
      };
      take().then(() => done(), done);
    },
    ...options,
  });
  // A client that is killed resets its connection.
  server.on("error", () => undefined);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.server.address();
  return {
    port,
    url: `smtp://127.0.0.1:${port}`,
    mails,
    hooks,
    hangUp: () => server.connections.forEach((connection) => connection.close()),
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}

export const votingLinkIn = ({ text }) => /http\S+#code=\S+/.exec(text)[0];
