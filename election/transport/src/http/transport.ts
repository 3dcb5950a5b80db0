import type { Transport } from "../ports.js";
import { BoxClient } from "./box.js";
import { CodeServiceClient } from "./code-service.js";
import { UpkeepClient } from "./upkeep.js";

export const httpTransport = (fetcher: typeof fetch): Transport => ({
  box: (url) => new BoxClient(url, fetcher),
  upkeep: (url) => new UpkeepClient(url, fetcher),
  codeService: (url, operatorToken) => new CodeServiceClient(url, fetcher, operatorToken),
});
