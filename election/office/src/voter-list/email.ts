const ATOM = "[\\p{L}\\p{M}\\p{N}!#$%&'*+/=?^_`{|}~-]+";
const LABEL = "[\\p{L}\\p{N}](?:[\\p{L}\\p{M}\\p{N}-]{0,61}[\\p{L}\\p{M}\\p{N}])?";
/** With no quote, comment, comma, colon or space, no mail program can take this for more than one recipient. */
const ADDRESS = new RegExp(`^(?=[^@]{1,64}@)${ATOM}(?:\\.${ATOM})*@(?:${LABEL}\\.)+(?=\\p{L}.)${LABEL}$`, "u");
const MAX_ADDRESS_LENGTH = 254;
const MAX_MAILBOX_LENGTH = 600;

const stripQuotes = (text: string): string => text.trim().replace(/^(["'])(.*)\1$/, "$2");

function stripMailto(text: string): string {
  const target = /^mailto: ?([^?]*)(?:\?.*)?$/i.exec(text)?.[1];
  if (target === undefined) return text;
  try {
    return decodeURIComponent(target);
  } catch {
    return "";
  }
}

/** The one address in `ada@example.org`, `Ada <ada@example.org>`, `ada@example.org (Ada)` or a `mailto:` link. */
export function readAddress(text: string): { email: string; name: string } | undefined {
  if (!text.includes("@") || text.length > MAX_MAILBOX_LENGTH) return undefined;
  const mailbox = text.replace(/ ?[,;]$/, "");
  const parts =
    /^(?<name>[^<>]*)<(?<address>[^<>]*)>$/.exec(mailbox) ?? /^(?<address>\S+) \((?<name>.*)\)$/.exec(mailbox);
  // A spreadsheet's autocorrection curls the apostrophe of o'neil.
  const email = stripMailto(stripQuotes(parts?.groups?.address ?? mailbox)).replaceAll("’", "'");
  if (email.length > MAX_ADDRESS_LENGTH || !ADDRESS.test(email)) return undefined;
  const name = stripQuotes(parts?.groups?.name ?? "");
  if (!name.includes("@")) return { email, name };
  // Mail programs repeat the address as its name. Any other address there is a second recipient.
  return name.toLowerCase() === email.toLowerCase() ? { email, name: "" } : undefined;
}

export const isAddress = (text: string): boolean => readAddress(text) !== undefined;
