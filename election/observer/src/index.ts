export { updateMirror, type MirrorRound } from "./mirror.js";
export { boardSourceOf, listEarlierCopies, withRecordFolder } from "./record-folder.js";
export { readBuild, type Build } from "./monitor/build.js";
export { monitorRound, type MonitorRound } from "./monitor/round.js";
export { comparePages } from "./monitor/served-pages.js";
