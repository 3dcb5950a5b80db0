import { defineConfig } from "vite";
import { pagesConfig } from "../scripts/pages-config.js";

export default defineConfig(pagesConfig(import.meta.dirname, ["booth", "demo"]));
