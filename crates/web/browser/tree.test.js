import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  A_GAME,
  chosen,
  follow,
  isAt,
  NEWS,
  play,
  Rig,
  review,
  says,
  showsLine,
  squares,
} from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

const rig = new Rig();
after(() => rig.close());
rig.train("other", 128);
rig.train("run", 256);
const { url } = await rig.serve(["other", "run"]);

/**
 * What a button copies, when the keyboard presses it and then pastes.
 * @param {Page} page
 * @param {string} button
 */
async function copied(page, button) {
  // The button says so only for a moment.
  await page.locator(button).evaluate((it) => {
    const note = () => (it.dataset.said ??= it.textContent ?? "");
    new MutationObserver(note).observe(it, { childList: true });
  });
  await page.press(button, "Enter");
  await page.locator(`${button}[data-said=Copied]`).waitFor();
  await page.evaluate(() =>
    document.body.append(Object.assign(document.createElement("input"), { id: "pad" })),
  );
  await page.press("#pad", "Control+v");
  const text = await page.inputValue("#pad");
  await page.locator("#pad").evaluate((pad) => pad.remove());
  return text;
}

test("a reload keeps the game, its variations and its settings", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  const menus = { "#play-checkpoint": "1", "#play-level": "2.5" };
  await page.selectOption("#play-run", "run");
  for (const [menu, value] of Object.entries(menus)) await page.selectOption(menu, value);
  await says(page, "#play-players", "run@1 at level 2.5");
  await page.click("#play-hints");
  for (const square of ["f5", "d3"]) {
    await play(page, square);
    await says(page, NEWS, /White played ..\. Your move/);
    await page.click("#play-undo");
  }
  await page.waitForURL(/moves=d3..&at=0/);

  for (const comeBack of [
    () => page.reload(),
    () => page.goto(url).then(() => page.click("[href='#play']")),
  ]) {
    await comeBack();
    await showsLine(page, "d3..");
    await isAt(page, 0);
    await says(page, "#play-players", "run@1 at level 2.5");
    // A move that was taken back has given up its place.
    assert.match((await page.locator("#play-lines .moves").allInnerTexts()).join(), /^d3..,f5..$/);
    for (const [menu, value] of Object.entries(menus))
      assert.equal(await page.inputValue(menu), value);
    assert.equal(await page.getAttribute("#play-hints", "aria-pressed"), "true");
  }
});

test("moves at an earlier position follow the game or branch off, and undo deletes none", async (t) => {
  const page = await rig.open(t, `${url}#play?moves=${A_GAME}&at=20`);
  await play(page, A_GAME.slice(40, 42));
  await isAt(page, 21);
  await page.click("#play-undo");
  await isAt(page, 20);
  await showsLine(page, A_GAME);

  const [other = ""] = (await squares(page, ".legal")).filter((at) => at !== A_GAME.slice(40, 42));
  await play(page, other);
  await showsLine(page, A_GAME.slice(0, 40) + other);
  await page.click("#play-main");
  await showsLine(page, A_GAME);
  await isAt(page, 60);

  await page.getByRole("button", { name: `21. ${other}` }).click();
  await page.click("#play-promote");
  await says(page, "#play-lines li:last-child", `21.${A_GAME.slice(40)}`);
  assert.ok(await page.isHidden("#play-main"));
});

test("a variation says which line it leaves, and opens at its end", async (t) => {
  const page = await rig.open(t, `${url}#play?moves=f5d6c3&at=1`);
  for (const square of ["f6", "e6", "f4"]) await play(page, square);
  await isAt(page, 4);
  await page.click("#play-undo");
  await page.getByRole("slider").fill("3");
  await play(page, "d6");
  await says(page, "#play-lines li:last-child", /^4\.d6after 2\. f6 · 4 moves$/);
  await page.getByRole("button", { name: "2. f6e6f4" }).click();
  await showsLine(page, "f5f6e6f4");
  await isAt(page, 4);
});

test("a change of players moves nothing, and the model plays on from an earlier move when asked", async (t) => {
  const page = await rig.open(t, `${url}#play?moves=${A_GAME}&at=20`);
  await isAt(page, 20);
  let replies = 0;
  page.on("request", (request) => {
    replies += Number(request.url().endsWith("/move"));
  });
  for (const key of ["ArrowDown", "ArrowDown", "ArrowUp"]) await page.press("#play-side", key);
  await page.selectOption("#play-checkpoint", "0");
  await says(page, NEWS, "Black to move");
  await isAt(page, 20);
  assert.equal(replies, 0);

  await page.getByRole("button", { name: "Start it from this position" }).click();
  await says(page, NEWS, /Black played ..\. Your move/);
  await isAt(page, 21);
  await says(page, "#play-recent", "60 moves");
});

test("a new game or a review leaves the last game among the recent ones", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await play(page, "f5");
  await says(page, NEWS, /White played ..\. Your move/);
  const mine = await page.innerText("#play-transcript");
  await review(page, " \n");
  await says(page, "#review-problem", "no game");
  await showsLine(page, mine);

  await review(page, "d3c3");
  await showsLine(page, "d3c3");
  assert.equal(await page.innerText("#review-problem"), "");
  await page.click("#play-new");
  await says(page, NEWS, /^Your move/);
  assert.deepEqual(await page.locator("#play-recent b").allInnerTexts(), [
    "Black – White",
    "You – Level 3",
  ]);
  await page.getByRole("button", { name: "You – Level 3" }).click();
  await showsLine(page, mine);
  await says(page, NEWS, "Your move");
});

test("links lead another browser to a position, or a stored game, whose review takes its run", async (t) => {
  const page = await rig.open(t, `${url}#games?run=run&game=200&at=30`);
  await says(page, "#games-title", "Game 200");
  const transcript = rig.outflank("games", "run", "--to", "transcript").split("\n")[200];
  assert.equal(await copied(page, "#games-copy"), transcript);
  const { run_id } = JSON.parse(rig.read("run/run.json"));
  assert.equal(
    await copied(page, "#games-link"),
    `${url}#games?run=run&id=${run_id}&game=200&at=30`,
  );
  await page.click("#games-review");
  await showsLine(page, transcript);
  assert.equal(await copied(page, "#play-copy"), transcript);

  const elsewhere = await rig.open(t, await copied(page, "#play-link"));
  await showsLine(elsewhere, transcript);
  await isAt(elsewhere, 30);
  assert.equal(await chosen(elsewhere, "#play-run"), "run");

  await follow(elsewhere, "#play?moves=f5a1");
  await says(elsewhere, "#play-problem", "a1 flips no disc");
  await showsLine(elsewhere, transcript);
  assert.equal(await elsewhere.evaluate(() => location.hash), "#play?moves=f5a1");
  await follow(elsewhere, "#games?run=gone&game=1");
  await says(elsewhere, "#games-problem", "no run named gone");
});

test("a link is followed even if the view is drawn before the browser tells of it", async (t) => {
  /** @type {(link: string, button: string) => Promise<void>} */
  const followAndClick = async (link, button) => {
    // The page leaves the address alone for a moment after it has written it.
    await page.waitForTimeout(300);
    await page.locator(button).evaluate((it, link) => {
      location.assign(link);
      it.dispatchEvent(new Event("click"));
    }, link);
  };
  const page = await rig.open(t, `${url}#play?moves=f5d6`);
  await showsLine(page, "f5d6");
  await followAndClick("#play?moves=d3c3", "#play-hints");
  await showsLine(page, "d3c3");

  await follow(page, "#games?run=run&game=200&at=30");
  await says(page, "#games-title", "Game 200");
  await followAndClick("#games?run=run&game=100", "#games-viewer [aria-label='Next move']");
  await says(page, "#games-title", "Game 100");
});

test("the address names what a view shows as soon as one comes back to it", async (t) => {
  const page = await rig.open(t, `${url}#games?run=run&game=200`);
  await says(page, "#games-title", "Game 200");
  await follow(page, "#play?moves=f5d6");
  await showsLine(page, "f5d6");
  await page.route("**/api/runs", (route) => route.abort());
  await says(page, "#connection", "Not up to date");
  await page.click('nav a[href="#games"]');
  await page.waitForURL(/#games.*game=200/);
  await page.click('nav a[href="#play"]');
  await page.waitForURL(/#play.*moves=f5d6/);
});

test("damaged or full storage stops no game, and a reload goes by the link", async (t) => {
  const page = await rig.open(t, `${url}#play?moves=f5`);
  await says(page, "#play-recent", "1 move");
  await page.evaluate(() => {
    for (const key of Object.keys(localStorage)) localStorage.setItem(key, '{"lines": 1}');
  });
  await page.reload();
  await says(page, "#play-recent", "1 move");
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await play(page, "d6");
  await says(page, "#play-recent-note", "off or full");
  await page.waitForURL(/moves=f5d6/);
  await page.reload();
  await showsLine(page, "f5d6");
});
