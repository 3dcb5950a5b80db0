import type { Command } from "commander";
import { setting } from "../options.js";

export const DEFAULT_OFFICE = "ostrakon-office";

/** Declares a command that works in the office's folder. */
export const officeCommand = (group: Command, name: string, description: string): Command =>
  group
    .command(name)
    .description(description)
    .addOption(setting("--office <folder>", "the office's folder, with its key and its voters").default(DEFAULT_OFFICE))
    .option("--json", "print the result, or the failure, as JSON");

/** The action that is the function `name` of a module, which loads only when the command runs. */
export const actionIn =
  <Name extends string, Args extends unknown[]>(
    load: () => Promise<Record<NoInfer<Name>, (...args: Args) => Promise<void>>>,
    name: Name,
  ) =>
  async (...args: Args): Promise<void> =>
    (await load())[name](...args);
