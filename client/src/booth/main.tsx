import { render } from "preact";
import { Booth } from "./booth.js";
import { App } from "./screens/app.js";

/** Takes the code out of the address, so that it is not bookmarked or passed on with it. */
function takeCode(): string {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const code = fragment.get("code") ?? "";
  // A link that was cut off after its code must not pass for an address typed without a fingerprint.
  if (code && !fragment.has("election")) fragment.set("election", "");
  fragment.delete("code");
  history.replaceState(null, "", `${location.pathname}#${fragment.toString()}`);
  return code;
}

const code = takeCode();
const booth = new Booth(location.href, code);
// A second voting link, opened in the same tab, changes only the fragment.
addEventListener("hashchange", () => {
  location.reload();
});
render(<App booth={booth} />, document.getElementById("page") ?? document.body);
void booth.load();
