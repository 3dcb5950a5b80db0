import { signal } from "@preact/signals";
import { render, type JSX } from "preact";
import { Frame } from "../ui/frame.js";
import type { DemoElection } from "./api.js";
import { ElectionCard } from "./election-card.js";

const REFRESH_MS = 2000;

const elections = signal<readonly DemoElection[]>([]);
const unreachable = signal(false);
const countFailed = signal(false);

async function refresh(): Promise<void> {
  const response = await fetch("api/demo").catch(() => undefined);
  unreachable.value = !response?.ok;
  // The elections end with the demo, and must not stay on the page as open.
  elections.value = response?.ok ? ((await response.json()) as DemoElection[]) : [];
}

async function count({ manifest }: DemoElection): Promise<void> {
  countFailed.value = false;
  const response = await fetch(`api/demo/${manifest.id}/count`, { method: "POST" }).catch(() => undefined);
  countFailed.value = !response?.ok;
  await refresh();
}

function Demo(): JSX.Element {
  const servers = elections.value.at(0)?.manifest.expServers.join(" ") ?? "";
  return (
    <Frame name="Ostrakon" badge="Demo" wide>
      <h1>Try a verifiable election</h1>
      <p>
        Vote with a few of the sample codes, then close the election and check the result. In the booth you can choose
        where your ballot is encrypted, and on which kernel.
      </p>
      {(unreachable.value || countFailed.value) && (
        <p class="notice problem" role="alert">
          {unreachable.value
            ? "The demo does not answer. If it has stopped, start it again and open the address that it prints."
            : "Counting failed. The terminal says why."}
        </p>
      )}
      <div class="columns">
        {elections.value.map((election) => (
          <ElectionCard key={election.manifest.id} election={election} count={() => count(election)} />
        ))}
      </div>
      <p>
        The <a href={`bench/?${new URLSearchParams({ servers }).toString()}`}>benchmark pages</a> measure this device
        {servers && ", and the demo's exp-servers"}.
      </p>
    </Frame>
  );
}

render(<Demo />, document.getElementById("page") ?? document.body);
void refresh();
setInterval(() => {
  if (!document.hidden) void refresh();
}, REFRESH_MS);
