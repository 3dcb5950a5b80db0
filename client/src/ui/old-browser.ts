/**
 * Starts a page, unless the browser lacks what pages use without a fallback. The address then keeps its code, so
 * that it can be copied into another browser. A browser that cannot parse this script is caught by old-browser.css.
 */
export function startUnlessTooOld(start: () => unknown): void {
  if ("hasOwn" in Object && "at" in Array.prototype) start();
  else document.documentElement.className = "too-old";
}
