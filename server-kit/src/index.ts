export { Admission, connectionSignal, type AdmissionLimits, type Charge } from "./admission.js";
export { allowOrigins } from "./cors.js";
export { parseJson, readJson, type BodyLimits } from "./json-body.js";
export { createLogger } from "./log.js";
export { demandOperator } from "./operator.js";
export { onlyMethods, HttpError, refusalsAsProblems } from "./problem.js";
export { startWithCleanUp, startService, type Service, type ServiceOptions } from "./service.js";
export { setPagePolicy } from "./pages.js";
