/** Hands mails to one SMTP server, and tells exactly what became of each. */
import { Readable } from "node:stream";
import type { NodemailerError, SendMailOptions } from "nodemailer";
import type SMTPConnection from "nodemailer/lib/smtp-connection";
import type { DeliveryState } from "../storage/schema.js";
import { OfficeError, type ProblemArguments } from "../office-error.js";
import { onOneLine, refusalReasonOf, type RefusalReason } from "./refusal-reason.js";
import { readSmtpSettings, type SmtpAccount, type SmtpSettings } from "./smtp-settings.js";

export interface Handover {
  /** `sending`: the line broke after the whole mail had gone out, and before the answer. */
  readonly state: DeliveryState;
  readonly detail: string;
}

export type StopReason = Exclude<RefusalReason, "recipient"> | "connection";

/** Nothing can be sent for now, through no fault of one voter's address. */
export class MailServerError extends OfficeError {
  readonly reason: StopReason;
  /** Whether it is of no use to try again within minutes. */
  readonly lasting: boolean;

  /** A daily quota or a wrong setting stays, even where the server calls its refusal temporary. */
  constructor(reason: StopReason, permanent: boolean, ...problem: ProblemArguments) {
    super(...problem);
    this.reason = reason;
    this.lasting = permanent || !["rate", "server", "connection", "unclear"].includes(reason);
  }
}

const MAX_DETAIL = 300;
/** nodemailer would wait ten minutes for the answer to QUIT, and keep the process from ending. */
const QUIT_MS = 1000;
/** The reply code of a server that hangs up. */
const CLOSING = 421;
const NO_SMTPUTF8 = "The mail server takes only addresses in ASCII before the @, since it lacks SMTPUTF8.";

/** The reason for a failure to connect or to log in. */
function setUpReasonOf({ code, message, responseCode, permanent }: NodemailerError): StopReason {
  // The server can be short of what it needs to check a password, or to begin TLS.
  if (permanent === false && (code === "EAUTH" || code === "ETLS")) return "server";
  if (code === "EAUTH") return "login";
  if (code === "ETLS" || /certificate|SSL routines/i.test(message)) return "tls";
  if (!responseCode) return "connection";
  const reason = refusalReasonOf(message);
  return reason === "recipient" ? "unclear" : reason;
}

const isAscii = (address: string): boolean => /^\p{ASCII}*$/u.test(address);

interface Session {
  readonly connection: SMTPConnection;
  readonly hasSmtpUtf8: boolean;
}

export class Smtp {
  readonly #account: SmtpAccount;
  #session: Session | undefined;

  constructor(settings: SmtpSettings) {
    this.#account = readSmtpSettings(settings);
  }

  /** `secret` is kept out of the server's words, since a spam filter may quote the link. */
  async send(mail: SendMailOptions, secret: string, beforeSending: () => Promise<void>): Promise<Handover> {
    // Imported at the top, nodemailer would slow down every start of the office.
    const { default: MailComposer } = await import("nodemailer/lib/mail-composer");
    const node = new MailComposer({
      ...mail,
      from: this.#account.from,
      disableFileAccess: true,
      disableUrlAccess: true,
    }).compile();
    const body = Readable.from([await node.build()]);
    const earlier = this.#session;
    const session = await this.#connect();
    const envelope = node.getEnvelope();
    // nodemailer would send these all the same. A server that drops their eighth bits reads another address (RFC 6531).
    if (!session.hasSmtpUtf8) {
      if (!isAscii(envelope.from || "")) throw new MailServerError("sender", true, "sender-not-ascii");
      if (!envelope.to.every(isAscii)) return { state: "refused", detail: NO_SMTPUTF8 };
    }
    await beforeSending();
    const error = await new Promise<NodemailerError | null>((resolve) => {
      session.connection.send(envelope, body, resolve);
    });
    if (!error) return { state: "sent", detail: "" };
    this.close();
    const detail = this.#detailOf(error, secret);
    if (!error.responseCode) {
      if (error.code === "EENVELOPE") return { state: "refused", detail };
      // The body is read only once the server has asked for it.
      return { state: body.readableDidRead ? "sending" : "deferred", detail };
    }
    const permanent = error.permanent === true;
    let reason = refusalReasonOf(error.message);
    if (reason === "recipient" || reason === "unclear") {
      // At MAIL FROM the server has not heard of the recipient.
      if (error.command !== "MAIL FROM") return { state: permanent ? "refused" : "deferred", detail };
      reason = permanent ? "sender" : "server";
    }
    const stop = new MailServerError(reason, permanent, "mail-server-refuses", { detail });
    // Many servers take only so many mails on one connection, and then want a new one.
    if (session === earlier && !stop.lasting && (error.command === "MAIL FROM" || error.responseCode === CLOSING))
      return this.send(mail, secret, beforeSending);
    throw stop;
  }

  close(): void {
    const connection = this.#session?.connection;
    this.#session = undefined;
    if (connection?.destroyed !== false) return;
    connection.quit();
    setTimeout(() => {
      connection.close();
    }, QUIT_MS).unref();
  }

  async #connect(): Promise<Session> {
    if (this.#session?.connection.destroyed === false) return this.#session;
    const { options, login } = this.#account;
    let hasSmtpUtf8 = false;
    const { default: Connection } = await import("nodemailer/lib/smtp-connection");
    const connection = new Connection(options);
    const error = await new Promise<NodemailerError | null | undefined>((resolve) => {
      // Later errors also reach the mail that is under way.
      connection.on("error", resolve);
      connection.connect((failure) => {
        // Until the login, the last answer is the list of extensions.
        hasSmtpUtf8 = /^250[ -]SMTPUTF8\b/im.test(connection.lastServerResponse || "");
        if (failure ?? !login) resolve(failure);
        else connection.login(login, resolve);
      });
    });
    if (!error) return (this.#session = { connection, hasSmtpUtf8 });
    connection.close();
    const params = { host: options.host ?? "", detail: this.#detailOf(error) };
    throw new MailServerError(setUpReasonOf(error), error.permanent === true, "mail-server-unusable", params);
  }

  /** The server's answer on one line, without the password or any part of `secret`. */
  #detailOf({ message }: Error, secret = ""): string {
    const hidden = [this.#account.login?.pass ?? "", ...secret.split("-")].filter(Boolean);
    const pattern = new RegExp(hidden.map((text) => text.replace(/\W/g, "\\$&")).join("|") || "$^", "gi");
    return onOneLine(message.replace(pattern, "…")).slice(0, MAX_DETAIL);
  }
}
