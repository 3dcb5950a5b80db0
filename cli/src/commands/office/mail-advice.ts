import type { StopReason } from "@ostrakon/office";

/** What the officer does about a mail server that has stopped a run, before running the command again. */
export const MAIL_ADVICE: Readonly<Record<StopReason, string>> = {
  quota: "wait until the quota for sending is renewed, which can take a day, or name another mail server with --smtp.",
  rate: "wait some minutes, and send more slowly, such as with --rate 20.",
  login:
    "correct the login: the user goes into --smtp smtp://user@host:587, and the password into OSTRAKON_SMTP_PASSWORD. Gmail needs an app password, and Microsoft 365 needs SMTP AUTH turned on for the mailbox.",
  tls: "check the host and the port in --smtp: 587 takes smtp://, and 465 takes smtps://. The server needs TLS with a valid certificate for that host. For a private authority, name its certificate in NODE_EXTRA_CA_CERTS.",
  sender:
    "give --from an address that this account may send from. Amazon SES must have verified it, and the account must be out of the sandbox.",
  relay:
    "log in with --smtp smtp://user@host:587, or ask the mail server's operator to pass on mail from this machine.",
  blocked: "ask the mail server's operator to lift the block on this account or machine, or name another with --smtp.",
  letter: "ask the mail server's operator to let the letter through, or change it with --template.",
  server: "wait some minutes. If the answer stays the same, show it to the mail server's operator.",
  connection: "check the host and the port in --smtp, and that this machine can reach them.",
  unclear:
    "find the cause from that answer, or ask the mail server's operator. It may be a quota, which ends by itself.",
};
