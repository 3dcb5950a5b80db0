import { render } from "preact";
import { PageState } from "./page-state.js";
import { App } from "./screens/app.js";

const page = new PageState(location.href);
// A mended link, opened in the same tab, changes only the fragment.
addEventListener("hashchange", () => {
  location.reload();
});
render(<App page={page} />, document.getElementById("page") ?? document.body);
void page.open();
