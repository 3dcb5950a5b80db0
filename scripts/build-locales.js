import { fileURLToPath } from "node:url";
import { writeLocales } from "./locales/compile.js";

writeLocales(fileURLToPath(new URL("../locales", import.meta.url)));
