import { build, install } from "./workshop.js";

install();
build();
