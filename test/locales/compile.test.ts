/** The compiler of locales/, on small folders of its own, and a rule for the real catalogues. */
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { compileLocales } from "../../scripts/locales/compile.js";

const SOUND = {
  "languages.yaml": "en: { name: English, direction: ltr }\nde: { name: Deutsch, direction: ltr }",
  "en/page.yaml": "hello: Hello {name}\nmenu: { back: Back }",
  "de/page.yaml": "hello: Hallo\nmenu: { back: Zurück }",
};

function compileWith(changes) {
  const folder = mkdtempSync(join(tmpdir(), "ostrakon-locales-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [file, text] of Object.entries({ ...SOUND, ...changes })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
  return compileLocales(folder);
}

test("a message is a function if the English one has arguments, and otherwise a string", async () => {
  const source = compileWith({})["page/de.js"];
  const { default: de } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  expect([de.hello({ name: "Ada" }), de.menu.back]).toEqual(["Hallo", "Zurück"]);
});

test.each([
  ["a missing message", { "de/page.yaml": "hello: Hallo" }, "de/page.yaml lacks menu.back."],
  ["a stray message", { "de/page.yaml": `${SOUND["de/page.yaml"]}\nbye: Ade` }, "has bye, which the English"],
  ["a stray argument", { "de/page.yaml": "hello: Hallo {nom}\nmenu: { back: Z }" }, 'has no argument "nom"'],
  ["bad ICU syntax", { "en/page.yaml": "hello: Hello {name" }, "en/page.yaml, hello:"],
  ["bad YAML", { "de/page.yaml": "hello: a: b" }, "de/page.yaml:"],
  ["an unknown format", { "en/page.yaml": "hello: At {when, date}" }, '"when" has a format other than'],
  [
    "a plural form that the language lacks",
    { "en/count.yaml": "n: Some {n, plural, few {few} other {#}}" },
    "en/count.yaml: The plural case few is not valid",
  ],
  [
    "a missing file",
    { "languages.yaml": `${SOUND["languages.yaml"]}\nfr: { name: Français, direction: ltr }` },
    "fr/page.yaml is missing.",
  ],
  ["a language without a direction", { "languages.yaml": "en: { name: English }" }, "languages.yaml, en:"],
  ["a tag with a region", { "languages.yaml": "pt-BR: { name: P, direction: ltr }" }, "languages.yaml, pt-BR:"],
])("%s is refused", (_, changes, message) => {
  expect(() => compileWith(changes)).toThrow(message);
});

test.each(["browser-notices", "static-html", "plain-pages", "letter", "sheet"])(
  "%s, which goes into HTML unescaped, holds no markup",
  async (name) => {
    const { catalogues } = await import(`../../locales/dist/${name}/all.js`);
    const anyArguments = new Proxy({}, { get: () => 2 });
    const sentencesOf = (value) =>
      typeof value === "object"
        ? Object.values(value).flatMap(sentencesOf)
        : [value.call ? value(anyArguments) : value];
    expect(sentencesOf(catalogues).filter((sentence) => /[<>&"]/.test(sentence))).toEqual([]);
  },
);
