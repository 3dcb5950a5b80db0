import { render } from "preact";
import { readLink } from "@ostrakon/protocol";
import { startUnlessTooOld } from "../ui/old-browser.js";
import { Booth } from "./booth.js";
import { SessionProxy } from "./session-proxy.js";
import { App } from "./screens/app.js";
import { openShelf } from "./shelf.js";
import { currentPlace, openTab } from "./tab.js";
import { followLanguage } from "./words.js";

async function start(): Promise<void> {
  const tab = openTab();
  const shelf = openShelf(readLink(location.href).electionId);
  const booth = new Booth(new SessionProxy(location.href), tab, shelf, {
    after: (ms, callback) => setTimeout(callback, ms),
  });
  addEventListener("popstate", () => {
    booth.dispatch({ type: "traverse", place: currentPlace() });
  });
  // The browser may keep the page as it is, for its Back button.
  addEventListener("pagehide", booth.on({ type: "end-challenge" }));
  // The office may have annulled the vote that a forgotten tab still shows.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) booth.dispatch({ type: "return" });
  });
  // A second voting link, opened in the same tab, changes only the fragment.
  addEventListener("hashchange", () => {
    location.reload();
  });
  booth.dispatch({ type: "load" });
  await followLanguage();
  const page = document.getElementById("page") ?? document.body;
  page.replaceChildren();
  render(<App booth={booth} />, page);
}

startUnlessTooOld(start);
