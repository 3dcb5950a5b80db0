import type { Manifest } from "../manifest/manifest.js";
import { board1 } from "./1/board.js";
import { board2 } from "./2/board.js";
import type { BoardFormat } from "./format.js";

const BOARD_FORMATS: Readonly<Record<Manifest["format"], BoardFormat>> = { 1: board1, 2: board2 };

export const boardFormatOf = ({ format }: Manifest): BoardFormat => BOARD_FORMATS[format];
