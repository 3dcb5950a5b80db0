import { defineConfig } from "vite";
import { pagesConfig } from "./src/look/pages-config.js";

export default defineConfig(pagesConfig(import.meta.dirname, ["booth", "demo"]));
