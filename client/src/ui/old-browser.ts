/**
 * Starts a page, unless the browser lacks what pages use without a fallback. Then the address stays whole, to be copied
 * into another browser. One that cannot even parse the scripts never gets here, so old-browser.css tests its styles too.
 */
export function startUnlessTooOld(start: () => unknown): void {
  if ("hasOwn" in Object && "at" in Array.prototype) start();
  else document.documentElement.className = "too-old";
}
