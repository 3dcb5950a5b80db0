/** Code sheets as one HTML file that loads nothing, with each voter's sheet starting on a new page. */
import { contestsOf, type Contest, type Manifest, type Text } from "@ostrakon/protocol";
import type { CodeSheet } from "./code-sheets.js";

export const SHEET_POLICY = "default-src 'none'; style-src 'unsafe-inline'";

const STYLE = `
@page { margin: 14mm; }
body { max-width: 50em; margin: 0 auto; padding: 0 1em; font: 10.5pt/1.35 system-ui, sans-serif; color: #000; background: #fff; overflow-wrap: anywhere; }
article + article { break-before: page; }
h1 { margin: 0.8em 0 0.2em; font-size: 1.6em; }
h2 { margin: 1em 0 0.2em; padding-top: 0.5em; border-top: 2px solid; font-size: 1.2em; break-after: avoid; }
h3 { margin: 0.8em 0 0; font-size: 1em; break-after: avoid; }
p { margin: 0.3em 0; }
h3 + p { break-after: avoid; }
section.whole { break-inside: avoid; }
code { font: bold 1.05em ui-monospace, monospace; white-space: nowrap; }
p > code { display: inline-block; padding: 0.3em 0.6em; border: 1px solid; font-size: 1.2em; white-space: normal; }
ul { columns: 11em; column-gap: 2em; margin: 0.3em 0; padding: 0; list-style: none; }
li { display: flex; gap: 0.6em; justify-content: space-between; border-bottom: 1px dotted #777; break-inside: avoid; }
li.party { border-bottom: 1px solid; font-weight: bold; break-after: avoid; }`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);

function contestHtml(contest: Contest, codes: readonly string[], text: (text: Text) => string): string {
  const { options, choose } = contest;
  const parties = codes.map((_, i) => options.at(i)?.party).map((party) => (party ? text(party) : ""));
  const rows = codes.map((code, i) => {
    const option = options.at(i);
    const name = option ? text(option.name) : `<i>Blank ${i - options.length + 1}</i>`;
    const heading =
      parties[i] === (parties[i - 1] ?? "")
        ? ""
        : `<li class="party">${parties[i] || (option ? "No party" : "Blanks")}</li>`;
    return `${heading}<li><span>${name}</span> <code>${code}</code></li>`;
  });
  // A device that has filled a blank could otherwise just leave that code out.
  const rule =
    choose.max === 1
      ? "You must see 1 code."
      : `You must see ${choose.max} codes${choose.min < choose.max ? ": one for each choice, then Blank 1, Blank 2 and so on for those that you did not use" : ""}.`;
  return `<h3>${text(contest.title)}</h3><p>${rule}</p><ul>${rows.join("")}</ul>`;
}

function sheetHtml(manifest: Manifest, boothUrl: string, sheet: CodeSheet): string {
  const [language] = manifest.languages;
  const text = (translations: Text): string => `<bdi lang="${language}">${escaped(translations[language])}</bdi>`;
  const tell = `tell the organiser${manifest.contact ? ` (${escaped(manifest.contact)})` : ""}`;
  const contests = contestsOf(manifest, sheet.group).map((contest, i) =>
    contestHtml(contest, sheet.returnCodes[i], text),
  );
  return `<article>
<h1>${text(manifest.title)}</h1>
<p>This is your code sheet. Show it to nobody, and destroy it after the election. Never type a return code or the finalisation code into any device.</p>
<section class="whole"><h2>1. Sign in and choose</h2><p>Open ${escaped(boothUrl)}</p><p>Voting code: <code>${sheet.votingCode}</code></p></section>
<section><h2>2. Compare the return codes</h2>
<p>After you send your ballot, the screen must show the code of every option that you chose, and no other option's. If one is missing or differs from this sheet, stop and ${tell}.</p>
${contests.join("\n")}</section>
<section class="whole"><h2>3. Confirm, only if every code matches</h2><p>Never type this code before you have seen all your return codes match, whatever a screen says.</p><p>Confirmation code: <code>${sheet.confirmationCode}</code></p></section>
<section class="whole"><h2>4. Check that your vote is cast</h2><p>The last screen must show this code. If it does not, ${tell}.</p>
<p>Finalisation code: <code>${sheet.finalisationCode.replace(/^\d{4}/, "$& ")}</code></p></section>
</article>
`;
}

/** The file in pieces, so that any number of sheets can be written. `boothUrl` is a voting link without a code. */
export function* sheetPages(manifest: Manifest, boothUrl: string, sheets: Iterable<CodeSheet>): Iterable<string> {
  yield `<!doctype html><html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${SHEET_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>Code sheets</title><style>${STYLE}</style><main>\n`;
  for (const sheet of sheets) yield sheetHtml(manifest, boothUrl, sheet);
  yield "</main></html>\n";
}
