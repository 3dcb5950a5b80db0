import { serverListProblem } from "@ostrakon/crypto-lib";
import { OfficeError } from "./office-error.js";

/** A typed address, as it will stand in links. Only a trial election may use plain HTTP beyond this machine. */
export function parseServerUrl(server: "box" | "code-service", typed: string, trial = false): string {
  if (trial ? !URL.canParse(typed) : serverListProblem([typed]))
    throw new OfficeError("bad-server-address", { server });
  return new URL(typed).href.replace(/\/+$/, "");
}
