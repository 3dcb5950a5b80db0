/** Loads all that ranked contests, scores and write-ins need on demand, so that no other ballot downloads it. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Alert } from "../../ui/focus.js";
import type { Booth } from "../booth.js";
import { NotLoaded } from "../screens/not-loaded.js";
import { describeVoteStatus } from "../screens/status.js";
import { words } from "../words.js";
import { parts } from "./loaded.js";

const hasFailed = signal(false);

async function load(): Promise<void> {
  const fail = (): undefined => void (hasFailed.value = true);
  const loaded = await import("./parts.js").catch(fail);
  await loaded?.followLanguage(fail);
  parts.value = loaded;
}

/** If the load has failed, only a reload helps, since browsers remember a failed import. */
export function AwaitParts({ booth }: { booth: Booth }): JSX.Element {
  useLayoutEffect(() => void load(), []);
  if (!hasFailed.value) return <p role="status">{words.loading}</p>;
  return (
    <NotLoaded
      retry={() => {
        location.reload();
      }}
    >
      <Alert occurrence={hasFailed}>
        {words.problems.unreachable} {describeVoteStatus(booth.state)}
      </Alert>
    </NotLoaded>
  );
}
