// Loaded before a command, it sets that process's wall clock ahead by the milliseconds in the file TEST_CLOCK_FILE.
import { readFileSync } from "node:fs";

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(process.env.TEST_CLOCK_FILE, "utf8"));

globalThis.Date = class extends RealDate {
  static now = now;
  constructor(...parts) {
    super(...(parts.length > 0 ? parts : [now()]));
  }
};
