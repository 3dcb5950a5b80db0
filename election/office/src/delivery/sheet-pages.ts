/** Voters' sheets as one HTML file that loads nothing, with each sheet starting on a new page. */
import qrcode from "qrcode";
import { en } from "@ostrakon/locales/static-html";
import { contestsOf, readLink, votingLink, type Contest, type Manifest } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import type { CodeSheet } from "../secrets.js";
import { opensOnCue, wordingFor, type Wording } from "./wording.js";

export const SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

/** Without return codes, a sheet has only the voting code. A voter with a certificate needs not even that. */
export type Sheet = (CodeSheet | Partial<Pick<CodeSheet, "votingCode">>) & {
  /** The voter's name and id. */
  readonly holder?: string;
  readonly language?: string;
};

const STYLE = `
@page { margin: 14mm; }
body { max-width: 50em; margin: 0 auto; padding: 0 1em; font: 10.5pt/1.35 system-ui, sans-serif; color: #000; background: #fff; overflow-wrap: anywhere; }
article + article { break-before: page; }
h1 { margin: 0.8em 0 0.2em; font-size: 1.6em; }
h2 { margin: 1em 0 0.2em; padding-top: 0.5em; border-top: 2px solid; font-size: 1.2em; break-after: avoid; }
h3 { margin: 0.8em 0 0; font-size: 1em; break-after: avoid; }
p { margin: 0.4em 0; }
h3 + p { break-after: avoid; }
section.whole { break-inside: avoid; }
.entry { display: flex; flex-wrap: wrap; gap: 0 1em; align-items: center; justify-content: space-between; }
.entry div { flex: 1 1 20em; }
svg { width: 46mm; height: 46mm; }
code { font: bold 1.05em ui-monospace, monospace; white-space: nowrap; direction: ltr; unicode-bidi: isolate; }
p > code { display: inline-block; padding: 0.3em 0.6em; border: 1px solid; font-size: 1.2em; white-space: normal; }
small { display: block; margin-top: 1em; }
ul { columns: 11em; column-gap: 2em; margin: 0.3em 0; padding: 0; list-style: none; }
li { display: flex; gap: 0.6em; justify-content: space-between; border-bottom: 1px dotted #777; break-inside: avoid; }
li.party { border-bottom: 1px solid; font-weight: bold; break-after: avoid; }`;

/** A scanner needs this many empty modules around the code. */
const QUIET_ZONE = 4;

/** Text from the officer or the voter list, escaped, and kept from reordering the sentence around it. */
const isolated = (text: string): string =>
  `<bdi>${text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`)}</bdi>`;
const paragraph = (html: string): string => `<p>${html}</p>`;
const codeLine = (label: string, code: string): string => paragraph(`${label}: <code>${code}</code>`);

function qrSvg(link: string, label: string): string {
  const { size, data } = qrcode.create(link).modules;
  const rows = Array.from({ length: size }, (_, y) => data.subarray(y * size, (y + 1) * size).join(""));
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: run, index }) => `M${index} ${y}h${run.length}`),
  );
  const box = [-QUIET_ZONE, -QUIET_ZONE - 0.5, size + 2 * QUIET_ZONE, size + 2 * QUIET_ZONE].join(" ");
  return `<svg role="img" aria-label="${label} (QR)" viewBox="${box}" shape-rendering="crispEdges"><path stroke="#000" d="${runs.join("")}"/></svg>`;
}

/** The codes beyond the contest's options are those of its unused choices. */
function contestHtml(wording: Wording, { title, options, choose }: Contest, codes: readonly string[]): string {
  const { sheet: words, translate } = wording;
  const parties = codes.map((_, i) => options.at(i)?.party).map((party) => (party ? isolated(translate(party)) : ""));
  const rows = codes.map((code, i) => {
    const option = options.at(i);
    const name = option ? isolated(translate(option.name)) : `<i>${words.unused({ nth: i - options.length + 1 })}</i>`;
    const heading = `<li class="party">${parties[i] || (option ? words.noParty : words.unusedHeading)}</li>`;
    const beginsParty = parties[i] !== (parties[i - 1] ?? "");
    return `${beginsParty ? heading : ""}<li><span>${name}</span> <code>${code}</code></li>`;
  });
  // Without the number of codes, a device that has filled an unused choice could simply leave that code out.
  const rule = choose.max > 1 && codes.length > options.length ? words.codesAndUnused : words.codeCount;
  return `<h3>${isolated(translate(title))}</h3>${paragraph(rule({ count: choose.max }))}<ul>${rows.join("")}</ul>`;
}

function returnCodeSteps(manifest: Manifest, wording: Wording, sheet: CodeSheet): string {
  const words = wording.sheet;
  const contests = contestsOf(manifest, sheet.group).map((contest, i) =>
    contestHtml(wording, contest, sheet.returnCodes[i]),
  );
  const confirmation = codeLine(words.confirmationCode, sheet.confirmationCode);
  const finalisation = codeLine(words.finalisationCode, sheet.finalisationCode.replace(/^\d{4}/, "$& "));
  // In format 1, a voter who has sent a ballot gets no other sheet.
  const compare = manifest.format === 1 ? words.compareDetail : `${words.compareDetail} ${words.newSheet}`;
  return `<section><h2>2. ${words.compare}</h2>${paragraph(compare)}${contests.join("\n")}</section>
<section class="whole"><h2>3. ${words.confirm}</h2>${paragraph(words.confirmDetail)}${confirmation}</section>
<section class="whole"><h2>4. ${words.finalise}</h2>${paragraph(words.finaliseDetail)}${finalisation}</section>`;
}

function sheetHtml(manifest: Manifest, boothLink: string, closes: string, sheet: Sheet): string {
  const wording = wordingFor(manifest, sheet.language);
  const { sheet: words, letter, translate, formatTime } = wording;
  const { boxUrl, fingerprint = "" } = readLink(boothLink);
  const hasCodes = "returnCodes" in sheet;
  const { votingCode } = sheet;
  const link = votingLink(boxUrl, manifest.id, fingerprint, votingCode);
  const times = { opens: isolated(formatTime(manifest.opens)), closes: isolated(formatTime(closes)) };
  return [
    `<article lang="${wording.tag}" dir="${wording.direction}"><h1>${isolated(translate(manifest.title))}</h1>`,
    sheet.holder && paragraph(`<b>${words.sheetFor({ name: isolated(sheet.holder) })}</b>`),
    paragraph(opensOnCue(manifest) ? letter.periodOnCue(times) : letter.period(times)),
    paragraph(hasCodes ? words.sheetSecret : `${votingCode ? letter.secret : letter.namesPublic} ${letter.revote}`),
    `<section class="whole"><h2>${hasCodes ? "1. " : ""}${words.signIn}</h2><div class="entry"><div>`,
    paragraph(votingCode ? words.scan : words.certificateScan) +
      paragraph(isolated(boothLink.split("#")[0])) +
      (votingCode ? codeLine(words.votingCode, votingCode) : ""),
    `</div>${qrSvg(link, votingCode ? words.votingCode : words.votingLink)}</div></section>`,
    hasCodes && returnCodeSteps(manifest, wording, sheet),
    `<small>${words.fingerprint}: ${isolated(formatHash(fingerprint))}</small>`,
    manifest.contact && paragraph(letter.questions({ contact: isolated(manifest.contact) })),
    "</article>\n",
  ]
    .filter(Boolean)
    .join("\n");
}

/** The file in pieces, so that any number of sheets can be written. `boothLink` is a voting link without a code. */
export function* sheetPages(
  manifest: Manifest,
  boothLink: string,
  sheets: Iterable<Sheet>,
  closes = manifest.closes,
): Iterable<string> {
  yield `<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${SHEET_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>${en.sheetsTitle}</title><style>${STYLE}</style><main>\n`;
  for (const sheet of sheets) yield sheetHtml(manifest, boothLink, closes, sheet);
  yield "</main></html>\n";
}
