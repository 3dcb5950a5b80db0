import { HANG_UP_STATUS, hasLostTerminal } from "./hang-up.js";

let reloads = false;

/** For a server: SIGHUP calls `reload` and stops nothing, unless the terminal that showed the log has closed. */
export function reloadOnHangUp(reload: () => void): void {
  reloads = true;
  process.on("SIGHUP", () => {
    if (hasLostTerminal()) process.exitCode = HANG_UP_STATUS;
    else reload();
  });
}

/** Resolves on Ctrl-C, on a request to terminate, on a hang-up, or when the process that forked this one has gone. */
export function stopRequested(): Promise<void> {
  return new Promise((resolve) => {
    for (const event of ["SIGINT", "SIGTERM", "disconnect"]) process.on(event, resolve);
    process.on("SIGHUP", () => {
      if (hasLostTerminal()) resolve();
      else if (!reloads) {
        console.error("Stopping, because of a hang-up signal (SIGHUP).");
        resolve();
      }
    });
    process.channel?.unref();
    if (hasLostTerminal() || (process.send && !process.connected)) resolve();
  });
}
