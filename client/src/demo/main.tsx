import { signal } from "@preact/signals";
import { render, type JSX } from "preact";
import { en as words } from "@ostrakon/locales/demo";
import { Frame } from "../ui/frame.js";
import { fillSlot, SLOT } from "../ui/slot.js";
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
  const servers = [...new Set(elections.value.flatMap(({ manifest }) => manifest.expServers))].join(" ");
  const benchmarks = <a href={`bench/?${new URLSearchParams({ servers }).toString()}`}>{words.benchmarksLink}</a>;
  return (
    <Frame name="Ostrakon" badge={words.badge} wide>
      <h1>{words.title}</h1>
      <p>{words.introduction}</p>
      {(unreachable.value || countFailed.value) && (
        <p class="notice problem" role="alert">
          {unreachable.value ? words.unreachable : words.countFailed}
        </p>
      )}
      <div class="columns">
        {elections.value.map((election) => (
          <ElectionCard key={election.manifest.id} election={election} count={() => count(election)} />
        ))}
      </div>
      <p>{fillSlot(words.benchmarks({ link: SLOT, hasServers: servers !== "" }), benchmarks)}</p>
    </Frame>
  );
}

render(<Demo />, document.getElementById("page") ?? document.body);
void refresh();
setInterval(() => {
  if (!document.hidden) void refresh();
}, REFRESH_MS);
