import * as z from "zod/mini";
import { manifestFields } from "../../manifest/fields.js";

export const manifestShape1 = z.strictObject({ format: z.literal(1), ...manifestFields });
