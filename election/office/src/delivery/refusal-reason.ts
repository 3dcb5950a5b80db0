/**
 * What a mail server's refusal is about. Neither the reply code nor the command tells: a daily quota and an unknown
 * user can both be a 550 to RCPT TO. So this goes by the enhanced status code (RFC 3463), and by the words that Gmail,
 * Microsoft 365, Amazon SES, Postfix and Exim use.
 */
export type RefusalReason =
  /** This voter's address or mailbox. Other mails can go on. */
  | "recipient"
  /** The answer does not say. */
  | "unclear"
  | "quota"
  | "rate"
  | "login"
  | "tls"
  | "sender"
  /** The server passes on no mail from this machine. */
  | "relay"
  /** The account or the machine is barred. */
  | "blocked"
  /** The size or the content. */
  | "letter"
  | "server";

/**
 * The first match decides. The sender comes before the recipient, since "Sender address rejected: User unknown" names
 * both. Loose words come after the recipient, since a full mailbox is "over quota" too.
 */
const SIGNS: readonly (readonly [RefusalReason, ...RegExp[]])[] = [
  ["tls", /STARTTLS|(?:TLS|encryption) (?:is )?required/i],
  ["login", /: 53[045] |authentication (?:is )?required|not (?:logged in|authenticated)/i],
  [
    "quota",
    / [45]\.(?:4\.5 (?!server busy)|1\.9[02] )/i,
    /\b(?:daily|hourly|monthly)\b.*(?:limit|quota)|per (?:hour|day)|sending (?:quota|limit)|SubmissionQuota|RefuseQuota/i,
  ],
  [
    "blocked",
    /outbound ?(?:sender|spam)|sending (?:denied|paused|suspended)|unsolicited|blocked using/i,
    /sender.* blacklisted/i,
  ],
  [
    "sender",
    / [45]\.1\.[78] /,
    /sender (?:address rejected|verif|rejected|denied)|verification failed for|SendAsDenied/i,
    /address is not verified/i,
  ],
  [
    "relay",
    /relay(?:ing)? (?:access )?(?:denied|not permitted)|unable to relay|credentials for relay/i,
    /(?:client host|helo command) rejected/i,
  ],
  ["server", /STOREDRV\.Submission(?!.*recipient)/i],
  [
    "recipient",
    / [45]\.(?:1\.(?:[12346]|10)|2\.2) /,
    /(?:unknown|invalid|no such) ?(?:user|recipient|mailbox)|(?:user|recipient) (?:unknown|not found)|unroute?able/i,
    /mailbox (?:is )?(?:full|disabled|not found)|(?:user|account) (?:that )?you (?:are trying|tried) to|gr[ae]ylist/i,
    /(?:illegal|restricted) character|SMTPUTF8/i,
  ],
  ["rate", /\brate\b|ratelimit|throttl|too (?:many|much)|concurrent|thread limit|\bpeak\b/i],
  ["letter", / 5\.(?:3\.4|6\.0) /, /\b(?:spam|content|attachment|virus|malware|message size)\b/i],
  ["quota", /quota|limit (?:exceeded|reached)/i],
  ["server", /: 421 | [45]\.3\.\d /, /temporary (?:local|service|system)/i],
];

/** Some of the signs take quadratic time. */
const MAX_LENGTH = 2000;

/** Each line of an answer repeats the codes, even in the middle of a sentence. */
export const onOneLine = (answer: string): string =>
  answer
    .slice(0, MAX_LENGTH)
    .replace(/\s*\n(?:\d{3}[ -](?:\d\.\d+\.\d+ )?)?/g, " ")
    .replace(/(: \d{3})-/, "$1 ")
    .trim();

/** `answer` is the server's, after nodemailer's own words. */
export function refusalReasonOf(answer: string): RefusalReason {
  const words = onOneLine(answer)
    // An address such as quota@example.org says nothing about the reason.
    .split(" ")
    .filter((word) => !/@|:\/\//.test(word))
    .join(" ");
  return SIGNS.find(([, ...signs]) => signs.some((sign) => sign.test(words)))?.[0] ?? "unclear";
}
