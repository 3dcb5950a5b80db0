/** What the booth's tests hold every screen to: it fits, and the focus is in sight. */
import { expect } from "@playwright/test";

/** Runs in the page. What reaches past the screen or out of its own box, and targets that are too low. */
export function misfits() {
  const width = document.documentElement.clientWidth;
  const wrong = [...document.body.querySelectorAll(":not(.unseen, option, noscript)")].filter((element) => {
    const { left, right, height } = element.getBoundingClientRect();
    // A field scrolls its own text.
    const spills = !element.matches("input, select") && element.scrollWidth > element.clientWidth + 1;
    const isLow = element.matches(".option, button, select, .field input") && height < 48;
    return left < -0.5 || right > width + 0.5 || (spills && !element.querySelector(".dock, .language")) || isLow;
  });
  return {
    sideways: document.documentElement.scrollWidth - width,
    wrong: wrong.map(({ outerHTML }) => outerHTML.slice(0, 100)),
  };
}

/** An officer's text at its worst, which must stay text and fit. */
export const hostile = (text) =>
  `${"W".repeat(120)}"><img/src=x/onerror=alert(1)><script>alert(1)</script>&amp;${text.replaceAll(" ", "")}`;

/** Gives a function that sets the window's size, and the browser's size of text in pixels. */
export async function resizerOf(page) {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Page.enable");
  return async (viewport, standard) => {
    await page.setViewportSize(viewport);
    // The browser's own setting, which media queries follow too.
    await browser.send("Page.setFontSizes", { fontSizes: { standard, fixed: (standard * 13) / 16 } });
    await expect(page.locator("html")).toHaveCSS("font-size", `${standard}px`);
  };
}

export async function expectFocusInSight(page) {
  const seen = await page.evaluate(() => {
    const focused = document.activeElement;
    const { x, y, width, height } = focused.getBoundingClientRect();
    return {
      onTop: focused.contains(document.elementFromPoint(x + width / 2, y + height / 2)),
      ring: getComputedStyle(focused.closest(".option") ?? focused).outlineStyle,
    };
  });
  expect(seen).toEqual({ onTop: true, ring: "solid" });
}

export async function tabUntil(page, target, key = "Tab") {
  await expect(target).toBeAttached();
  for (let presses = 0; !(await target.evaluate((element) => element.matches(":focus"))); presses++) {
    expect(presses).toBeLessThan(30);
    await page.keyboard.press(key);
    await expectFocusInSight(page);
  }
}
