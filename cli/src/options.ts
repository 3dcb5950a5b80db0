import { InvalidArgumentError, Option, type Command } from "commander";

export interface ListenFlags {
  readonly host: string;
  readonly port: number;
  readonly tlsCert?: string;
  readonly tlsKey?: string;
}

export interface ServerFlags extends ListenFlags {
  readonly threads?: number;
  readonly trustProxy?: string;
  readonly logLevel: "debug" | "info" | "warn" | "error" | "silent";
}

export interface DataFlags extends ServerFlags {
  readonly data: string;
}

export const wholeNumber =
  (min: number, max: number) =>
  (text: string): number => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };

export const commaSeparated = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** The parser of a flag that may be given several times. */
export const repeated = (text: string, earlier: readonly string[] = []): string[] => [...earlier, text];

/** Secrets have no flag, since other users can read a command line. `setting` adds each flag's variable. */
const knownVariables = new Set([
  "OSTRAKON_CODE_SERVICE_TOKEN",
  "OSTRAKON_OPERATOR_TOKEN",
  "OSTRAKON_PASSWORD",
  "OSTRAKON_SMTP_PASSWORD",
]);

/** The variables among `names` that look like this program's, but that no command reads. */
export const unknownVariables = (names: readonly string[]): string[] =>
  names.filter((name) => /^OSTRAKON_/i.test(name) && !knownVariables.has(name));

/** A flag that can also be set in the environment: `--tls-cert` as `OSTRAKON_TLS_CERT`. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `OSTRAKON_${option.name().toUpperCase().replaceAll("-", "_")}`;
  knownVariables.add(variable);
  return option.env(variable);
}

export const withListenFlags = (command: Command, port: number): Command =>
  command
    .addOption(
      setting("--port <number>", "the port; 0 picks a free one").argParser(wholeNumber(0, 65535)).default(port),
    )
    .addOption(setting("--host <address>", "the address to listen on").default("127.0.0.1"))
    .addOption(setting("--tls-cert <file>", "serve HTTPS with this certificate chain (PEM)"))
    .addOption(setting("--tls-key <file>", "the certificate's private key (PEM)"));

export const withServerFlags = (command: Command, port: number): Command =>
  withListenFlags(command, port)
    .addOption(
      setting("--threads <number>", "threads that compute (default: one per core)").argParser(wholeNumber(1, 256)),
    )
    .addOption(setting("--trust-proxy <proxies>", "believe X-Forwarded-For from this many proxies, or these addresses"))
    .addOption(
      setting("--log-level <level>", "how much to log")
        .choices(["debug", "info", "warn", "error", "silent"])
        .default("info"),
    );

/** Adds the flags of a server that stores something. */
export const withDataFlags = (command: Command, port: number, folder: string): Command =>
  withServerFlags(command, port).addOption(
    setting("--data <folder>", "where the database and the operator's token are kept").default(folder),
  );
