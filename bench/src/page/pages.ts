import { en as words } from "@ostrakon/locales/bench";
import type { SuiteName } from "../suites/suite.js";

type Options = Readonly<Record<string, string>>;

export type Field = {
  readonly name: string;
  readonly label: string;
  readonly initial: string;
  readonly hint?: string;
} & ({ readonly kind: "text" } | { readonly kind: "one" | "many"; readonly options: Options });

export interface Page {
  readonly file: string;
  readonly title: string;
  readonly about: string;
  /** What the work is counted in, or else what its column is called. */
  readonly work: string;
  readonly fields: readonly Field[];
}

const { fields: labels, exponentiation, primitives, ballot, returnCodes, curves, transfer } = words;

const pageOf = (file: string, { title, about, work }: Omit<Page, "file" | "fields">, fields: Field[]): Page => ({
  file,
  title,
  about,
  work,
  fields,
});

const plain = (...values: string[]): Options => Object.fromEntries(values.map((value) => [value, value]));
const text = (name: string, label: string, initial: string): Field => ({ kind: "text", name, label, initial });

/** The first option is chosen, unless `initial` names others. */
const choice =
  (kind: "one" | "many") =>
  (name: string, label: string, options: Options, initial = Object.keys(options)[0]): Field => ({
    kind,
    name,
    label,
    options,
    initial,
  });
const [one, many] = [choice("one"), choice("many")];
const all = (name: string, label: string, options: Options): Field =>
  many(name, label, options, Object.keys(options).join());

const KERNELS = plain("wasm-fma", "wasm-simd", "bigint", "jsbn");
const MODULI = plain("1024", "2048", "3072", "4096", "6144", "8192");
const threads = text("threads", labels.threads, "1");
const runs = one("runs", labels.runs, plain("1", "3", "5", "9", "21"), "5");
const servers = { ...text("servers", labels.servers, ""), hint: labels.serversHint };

export const PAGES: Readonly<Record<SuiteName, Page>> = {
  exponentiation: pageOf("./", exponentiation, [
    many(
      "contenders",
      labels.compare,
      { ...KERNELS, ...exponentiation.contenders },
      "wasm-fma,wasm-simd,bigint,jsbn,plain-bigint,gmp-wasm",
    ),
    many("modulus", labels.modulus, MODULI, "2048"),
    text("exponent", exponentiation.exponent, "full"),
    text("batch", exponentiation.batch, "2, 8, 32"),
    one("bases", exponentiation.bases, exponentiation.kindsOfBase),
    threads,
    runs,
    one("clientKernel", exponentiation.clientKernel, { auto: "auto", ...KERNELS }),
    servers,
  ]),
  primitives: pageOf("primitives.html", primitives, [all("contenders", labels.compare, primitives.contenders), runs]),
  ballot: pageOf("ballot.html", ballot, [
    many("contenders", labels.kernels, KERNELS, "wasm-fma,bigint"),
    text("options", ballot.options, "5, 50, 250"),
    one("group", ballot.group, plain("ristretto255", "p256", "electionguard4096", "electionguard3072")),
    threads,
    runs,
    one("when", ballot.when, plain("never", "auto", "always")),
    servers,
  ]),
  "return-codes": pageOf("return-codes.html", returnCodes, [
    many("works", returnCodes.measure, returnCodes.works, "election,multi-key"),
    many("contenders", labels.kernels, KERNELS, "wasm-fma,bigint"),
    all("exponents", returnCodes.exponents, plain("short", "full")),
    one("blanks", returnCodes.blanks, plain("yes", "no")),
    threads,
    runs,
  ]),
  curves: pageOf("curves.html", curves, [
    many("contenders", labels.compare, curves.contenders, "ristretto255,libsodium,ristretto255-noble,p256"),
    many("base", curves.base, curves.kindsOfBase, "distinct,known"),
    many("tables", curves.tables, plain("built", "shipped"), ""),
    text("batch", curves.batch, "250"),
    runs,
  ]),
  transfer: pageOf("transfer.html", transfer, [
    many("contenders", labels.kernels, KERNELS, "wasm-fma,bigint"),
    many("places", transfer.where, transfer.places),
    one("modulus", labels.modulus, MODULI, "2048"),
    text("choices", transfer.choices, "1, 10, 50, 100"),
    threads,
    runs,
    servers,
  ]),
};
