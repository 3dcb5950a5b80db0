import { readBuild, type Build } from "@ostrakon/observer";
import { pagesOf } from "./built-pages.js";

/** The election's pages, as this installation has built them. */
export const ownPages = (): Build => readBuild(pagesOf("client"));
