import { build } from "./workshop.js";

build();
