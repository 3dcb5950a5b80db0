import { codeOf, Outage } from "../errors.js";

const UNTRUSTED = /SELF_SIGNED|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)/;
const NETWORK_CAUSES: Readonly<Partial<Record<string, string>>> = {
  ECONNREFUSED: "Nothing listens at its address",
  ENOENT: "Its socket does not exist",
  ENOTFOUND: "Its host name is unknown",
  EAI_AGAIN: "Its host name is unknown",
};
/** "Insufficient privilege", and "no schema to create in", which a user gets who has no right to any schema. */
const LACKS_RIGHTS = ["42501", "3F000"];

function causeOf(code: string, message: string, user: string): string {
  if (message.includes("does not support SSL"))
    return "It offers no TLS. Turn TLS on there, or add sslmode=disable to the URL if nobody else can read that network";
  if (UNTRUSTED.test(code))
    return `Its certificate is not trusted (${message}). Add sslrootcert=FILE to the URL, with the certificate of the authority that signed it`;
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID")
    return `Its certificate is for another name, which the URL must use. ${message}`;
  if (LACKS_RIGHTS.includes(code)) {
    const grant = `GRANT USAGE, CREATE ON SCHEMA public TO "${user}";`;
    return `${message}. Make this user the database's owner, or have the owner run in it: ${grant} If the tables exist already, connect as the user who made them`;
  }
  return NETWORK_CAUSES[code] ?? (message || code);
}

/** Only the message is kept. The error's other fields can hold the URL, or a row. */
export function outageFrom(error: unknown, user: string): Outage {
  const code = codeOf(error);
  if (code === "53100") return new Outage("full", "PostgreSQL's disk is full.");
  if (code === "XX001" || code === "XX002")
    return new Outage("damaged", `PostgreSQL's files are damaged (${code}). Restore a backup.`);
  return new Outage("unavailable", `PostgreSQL is not available: ${causeOf(code, (error as Error).message, user)}.`);
}

/** The classes of SQLSTATE that blame the data or the statement. Any other failure is the server's or the network's. */
export const isStatementsFault = (error: unknown): boolean =>
  /^(22|23|42)[\dA-Z]{3}$/.test(codeOf(error)) && !LACKS_RIGHTS.includes(codeOf(error));
