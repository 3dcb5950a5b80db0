import type { Command } from "commander";
import { setting } from "../options.js";
import { DEFAULT_OFFICE, suggestOffice } from "../terminal/suggestions.js";

/** A command that works in the office's folder. */
export const officeCommand = (group: Command, name: string, description: string): Command =>
  group
    .command(name)
    .description(description)
    .addOption(setting("--office <folder>", "the office's folder, with its key and its voters").default(DEFAULT_OFFICE))
    .hook("preAction", (command) => {
      suggestOffice(command.opts<{ office: string }>().office);
    });
