import { effect } from "@preact/signals";
import { render } from "preact";
import { startUnlessTooOld } from "../ui/old-browser.js";
import { Check } from "./check.js";
import { App } from "./screens/app.js";
import { followLanguage, words } from "./words.js";

/** Takes the ballot out of the address, so that it is not bookmarked, restored or passed on with it. */
function takeLink(): string | undefined {
  const { href, hash, pathname } = location;
  history.replaceState(null, "", pathname);
  return hash ? href : undefined;
}

startUnlessTooOld(async () => {
  const check = new Check(takeLink());
  // A second code, scanned into the same tab, changes only the fragment.
  addEventListener("hashchange", () => {
    location.reload();
  });
  // The browser may keep the page as it is, for its Back button.
  addEventListener("pagehide", () => {
    check.forget();
  });
  void check.run();
  await followLanguage();
  effect(() => {
    document.title = words.name;
  });
  render(<App check={check} />, document.getElementById("page") ?? document.body);
});
