/**
 * A record format has two halves, each with a table: manifests.ts and boards.ts. The booth reads manifests but no boards,
 * and so need not load the rules.
 */
import type * as z from "zod/mini";
import type { Rule } from "../board/rules/rule.js";
import type { Flaw } from "../encoding/flaws.js";
import type { Manifest } from "../manifest/manifest.js";
import type { MessageKind } from "../message.js";

export interface ManifestFormat {
  /** Parses the format's JSON into the one model of a manifest. */
  readonly shape: z.ZodMiniType<Manifest>;
  /** What every reader demands beyond the shape. */
  findFlaws(manifest: Manifest): Iterable<Flaw>;
}

export interface BoardFormat {
  /** Undefined if this election has no such kind of message. */
  ruleFor(manifest: Manifest, kind: MessageKind): Rule | undefined;
}
