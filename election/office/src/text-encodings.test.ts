import { Buffer } from "node:buffer";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { encode } from "iconv-lite";
import { expect, test } from "vitest";
import { decodeFile, decodeText, findEncodingGuess, inUtf8 } from "./text-encodings.js";

test("valid UTF-8 is read as it is, however short, and however rare its accents", () => {
  // The commonest words of a language are what most speaks for that language's old encoding.
  const word = fc.constantFrom("the ", "und ", "de la ", "que ", "nie ", "é", "ß", "€", "李", "😀", "\x1a", "\n");
  const prose = fc.nat(3000).map((count) => "and the ".repeat(count));
  const texts = fc.array(fc.oneof({ arbitrary: word, weight: 9 }, prose)).map((words) => words.join(""));
  fc.assert(
    fc.property(texts, (text) => decodeText(Buffer.from(text)) === text),
    { numRuns: 500, examples: [[""], ["é"], ["the é"], ["de la é"], ["€".repeat(20_000)]] },
  );
});

test.for([
  ["windows-1252", "Zoë O’Neil, Jürgen Weiß"],
  ["windows-1250", "Wybory zarządu odbędą się w przyszłym tygodniu"],
  ["windows-1251", "Выборы правления состоятся на следующей неделе"],
  ["windows-1253", "Οι εκλογές για το συμβούλιο θα γίνουν την επόμενη εβδομάδα"],
  ["utf-16", "Zoë 李 😀"],
  ["utf-32", "Zoë 李 😀"],
])("a text in %s is read", ([encoding, text]) => {
  expect(decodeText(encode(text, encoding))).toBe(text);
});

test("an accent is found after any length of ASCII", () => {
  const text = `${"1,ada@example.org,Ada Example\n".repeat(50_000)}2,j@example.org,Jürgen Müller`;
  for (const encoding of ["utf-8", "windows-1252"]) expect(decodeText(encode(text, encoding)).slice(-6)).toBe("Müller");
});

test("a guess is shown with a name for each letter that it could have got wrong", () => {
  const bytes = encode("1;José Modelo\n2;René Modèle\n3;Hélène Exemple\n4;Niccolò Esempio", "windows-1252");
  expect(findEncodingGuess(decodeFile(bytes, "windows-1250"))).toEqual({
    code: "guessed-encoding",
    params: { encoding: "windows-1250", names: ["José Modelo", "René Modčle", "Niccolň Esempio"], more: 0 },
  });
});

test("a damaged text is refused, with its encoding", () => {
  expect(() => decodeText(encode("Zoë", "utf-16").subarray(0, -1))).toThrow(
    expect.objectContaining({ problem: { code: "invalid-text", params: { encoding: "utf-16le" } } }),
  );
});

test("a file of our own comes back in UTF-8, however it was saved again and however it arrives", () => {
  const text = '{"a":"é😀"}\n{"b":"李"}\n';
  const forms = fc.constantFrom(
    Buffer.from(text),
    ...["utf-8", "utf-16le", "utf-16be"].map((encoding) => encode(text, encoding, { addBOM: true })),
  );
  return fc.assert(
    fc.asyncProperty(forms, fc.integer({ min: 4, max: 11 }), async (bytes, size) => {
      const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) =>
        bytes.subarray(i * size, (i + 1) * size),
      );
      expect(String(await buffer(inUtf8(chunks)))).toBe(text);
    }),
  );
});
