export { Admission, whileConnected, type AdmissionLimits, type Charge } from "./admission.js";
export { readJson, type BodyLimits } from "./json-body.js";
export { createLogger, LOG_LEVELS, type Logger, type LogLevel } from "./log.js";
export { onlyMethods, Problem } from "./problem.js";
export { owning, startService, type Service, type ServiceOptions } from "./service.js";
export { setPagePolicy } from "./pages.js";
