import type { Command } from "commander";
import { setting } from "../options.js";

export const DEFAULT_OFFICE = "ostrakon-office";

/** A command that works in the office's folder. */
export const officeCommand = (group: Command, name: string, description: string): Command =>
  group
    .command(name)
    .description(description)
    .addOption(
      setting("--office <folder>", "the office's folder, with its key and its voters").default(DEFAULT_OFFICE),
    );
