import assert from "node:assert/strict";
import { after, test } from "node:test";
import { A_GAME, chart, IS_FIREFOX, Rig, says } from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

const rig = new Rig();
after(() => rig.close());
// A network that has learnt less sees no mistakes.
rig.train("run", 1536, "rating.interval_games=1536");
const { url } = await rig.serve(["run"]);

/** @type {(width: number, height: number) => import("./rig.js").Options} */
const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true });

/** @param {Page} page */
function seesBoard(page) {
  return page.waitForFunction(() => {
    const box = document.querySelector("section:not([hidden]) .board")?.getBoundingClientRect();
    return box && box.top >= -1 && box.bottom <= innerHeight + 1 && box.height > 200;
  });
}

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [844, 390],
]) {
  test(`at ${width} by ${height} nothing overflows, and what is tapped comes into view`, async (t) => {
    const page = await rig.open(
      t,
      `${url}#play?moves=${A_GAME.slice(0, 60)}`,
      phone(width, height),
    );
    await says(page, "#play-losses", /White [\d.]+$/);
    const isCut = (/** @type {Element} */ part) => part.scrollWidth > part.clientWidth;
    for (const part of await page.locator("#play-mistakes :is(button, span)").all()) {
      assert.ok(!(await part.evaluate(isCut)));
    }
    for (const [view, target] of [
      ["Play", "#play-mistakes li:last-child button"],
      ["Games", "#games-list li:first-child button"],
      ["Charts", "canvas"],
    ]) {
      await page.getByRole("link", { name: view }).click();
      await page.locator(target).first().waitFor();
      assert.ok(!(await page.locator("html").evaluate(isCut)), view);
      if (view === "Charts") continue;
      await page.click(target);
      await seesBoard(page);
    }
  });
}

test("at 320 with text of twice the size, the navigation stays on the screen", async (t) => {
  const page = await rig.open(t, url, phone(320, 568));
  await page.locator("canvas").first().waitFor();
  const isInside = await page.locator(".bar h1, .bar a").evaluateAll((all) => {
    for (const part of all) part.style.fontSize = "30px";
    const bar = document.querySelector(".bar")?.getBoundingClientRect() ?? new DOMRect();
    const boxes = all.map((part) => part.getBoundingClientRect());
    return boxes.every(({ right, bottom }) => right <= innerWidth && bottom <= bar.bottom);
  });
  assert.ok(isInside);
});

const skip = IS_FIREFOX && "Playwright sends touches to Chromium alone";

test("a tap plays, and a drag or a pinch zooms", { skip }, async (t) => {
  const page = await rig.open(t, `${url}#play`, { ...phone(340, 640), isMobile: true });
  await page.tap("#play-view .legal[data-square=e6]");
  await says(page, "#play-transcript", /^e6..$/);

  await page.getByRole("link", { name: "Charts" }).tap();
  await page.getByRole("radio", { name: "By games" }).check();
  const [plot, sign] = [".u-over", ".zoomed"].map((part) => `${chart("policy_loss")} ${part}`);
  await page.locator(plot).scrollIntoViewIfNeeded();
  const { x, y, width } =
    (await page.locator(plot).boundingBox()) ?? assert.fail("there is no plot");
  const screen = await page.context().newCDPSession(page);
  /** @param {number[][]} steps Where the fingers are, as shares of the plot's width. */
  const gesture = async (...steps) => {
    for (const [step, shares] of [...steps, []].entries()) {
      const type = step === 0 ? "touchStart" : shares.length > 0 ? "touchMove" : "touchEnd";
      const touchPoints = shares.map((share, id) => ({ id, x: x + share * width, y: y + 60 }));
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
  };
  await gesture([0.25], [0.4], [0.5]);
  await says(page, sign, /Zoomed: 3\d\d to 7\d\d/);
  await page.tap(sign);
  await page.locator(sign).waitFor({ state: "hidden" });
  await gesture([0.4, 0.6], [0.35, 0.65], [0.3, 0.7]);
  await says(page, sign, /Zoomed: 3\d\d to 1,1\d\d/);
});
