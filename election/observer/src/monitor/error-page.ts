/** Tells a proxy's plain error page from one that could run something, ask for something or lead elsewhere. */
import type { Answer } from "./visitor.js";

const MAX_BYTES = 2 ** 16;
const TYPE = /^(text\/html|text\/plain|application\/json)(; ?charset="?(utf-8|iso-8859-1|us-ascii)"?)?$/i;

const ELEMENTS = "html|head|title|body|center|h[1-6]|p|div|span|hr|br|address|pre|code|b|i|em|strong|small|ul|ol|li|a";
const ATTRIBUTE = ` (?:lang|dir|class|id|align|bgcolor)="[\\w #-]*"`;

/** No pattern allows `<` or `>` in text or in an attribute, so a browser splits the page into the same tags. */
const HARMLESS = new RegExp(
  [
    `</?(?:${ELEMENTS})(?:${ATTRIBUTE})* ?/?>`,
    `<!doctype html(?: public(?: "[\\w ./:-]*"){1,2})?>`,
    `<!--[\\w .,]*-->`,
    `<meta charset="utf-8" ?/?>`,
    `<meta name="viewport" content="[\\w ,.=-]*" ?/?>`,
    // Without brackets, `@` and escapes, a style loads nothing.
    `<style>[\\w\\s{}:;,.#%*-]*</style>`,
    // Apache's signature, and the link in nginx's 50x.html.
    `<a href="(?:mailto:[\\w.@+-]+|https?://nginx\\.org/r/error_log)">`,
  ].join("|"),
  "gi",
);

export function isHarmlessPage({ headers, body }: Answer): boolean {
  if ("unreadable" in body || body.length > MAX_BYTES) return false;
  if (!(headers["content-type"] ?? []).every((type) => TYPE.test(type))) return false;
  const text = body.toString("latin1");
  // With control bytes it could be UTF-16, ISO-2022-JP or no text at all, and so read otherwise in a browser.
  return !/[^\t\n\r -\xff]/.test(text) && !text.replace(HARMLESS, "").includes("<");
}
