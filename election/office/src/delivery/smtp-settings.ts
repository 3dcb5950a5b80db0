/** How to reach the officer's mail server, and as whom. */
import { isIP } from "node:net";
import os from "node:os";
import querystring from "node:querystring";
import { domainToASCII } from "node:url";
import addressparser from "nodemailer/lib/addressparser";
import type SMTPConnection from "nodemailer/lib/smtp-connection";
import { isLoopback } from "@ostrakon/crypto-lib";
import { OfficeError } from "../office-error.js";

export interface SmtpSettings {
  /** `smtp://user@host:587` or `smtps://user@host:465`. */
  readonly url: string;
  readonly password?: string;
  readonly from: string;
}

export interface SmtpAccount {
  readonly options: SMTPConnection.Options;
  readonly login?: { user: string; pass: string };
  readonly from: { name: string; address: string };
}

function readSender(text: string): SmtpAccount["from"] {
  const all = addressparser(text, { flatten: true });
  if (all.length !== 1 || !/^[^\s@]+@[^\s@]+$/.test(all[0].address)) throw new OfficeError("bad-sender");
  return all[0];
}

/** Servers refuse a greeting, or take the mail for spam, if it has no name that the internet could know. */
function greetingName(sender: string): string {
  const own = os.hostname();
  const isPublic = own.includes(".") && !/\.(?:local|localdomain|lan|home|internal)$/i.test(own);
  return domainToASCII(isPublic ? own : sender.split("@")[1]);
}

export function readSmtpSettings({ url: text, password, from: sender }: SmtpSettings): SmtpAccount {
  // The URL's own errors would show its password.
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.hostname || !["smtp:", "smtps:"].includes(url.protocol)) throw new OfficeError("bad-smtp-url");
  const from = readSender(sender);
  const secure = url.protocol === "smtps:" || url.port === "465";
  // nodemailer asks the network's DNS for any name, even localhost, and the answer could lead off this machine.
  const isLocalhost = url.hostname === "localhost";
  const host = isLocalhost ? "127.0.0.1" : url.hostname.replace(/^\[|\]$/g, "");
  const options = {
    host,
    servername: isLocalhost ? "localhost" : undefined,
    port: Number(url.port) || (secure ? 465 : 587),
    name: greetingName(from.address),
    secure,
    // Whoever reads a mail on its way can vote with it. The line to a relay on this machine has no such reader, and
    // the relay may demand STARTTLS though it has no valid certificate.
    ...(!secure && isIP(host) && isLoopback(url.hostname)
      ? { opportunisticTLS: true, tls: { rejectUnauthorized: false } }
      : { requireTLS: true }),
  };
  if (!url.username) return { options, from };
  const [user, inUrl] = [url.username, url.password].map((part) => querystring.unescape(part));
  const pass = password ?? inUrl;
  if (!pass) throw new OfficeError("no-smtp-password");
  return { options, from, login: { user, pass } };
}
