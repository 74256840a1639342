import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chosen, follow, isAt, NEWS, names, play, Rig, review, says, showsLine } from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

const rig = new Rig();
after(() => rig.close());
rig.train("a", 384);
rig.train("b", 128, "seed=2");
const { url } = await rig.serve(["a", "b"]);

const REPLIED = /White played ..\. Your move/;

/**
 * Begins a game, and returns its first two moves.
 * @param {Page} page
 */
async function begin(page) {
  await play(page, "f5");
  await says(page, NEWS, REPLIED);
  return page.innerText("#play-transcript");
}

/**
 * Puts games in the storage as release 0.2.0 kept them, and reloads.
 * @param {Page} page
 * @param {{ moves: string, black: string, white: string, person: string, level?: number }[]} games
 */
async function storeAsBefore(page, games) {
  await says(page, NEWS, "Your move");
  await page.evaluate((games) => {
    for (const [at, { moves, black, white, person, level = 3 }] of games.entries()) {
      const model = { run: "b", checkpoint: 1, isPicked: false };
      const settings = { ...model, level, person, usualSide: "black", hints: false };
      const tree = { board: null, lines: [{ moves, names: { black, white } }], line: 0, index: 2 };
      const game = { id: `${at}-7`, ...tree, seed: 7, settings, startedAt: at, shownAt: at };
      localStorage.setItem(`outflank-game-1:${at}-7`, JSON.stringify(game));
    }
  }, games);
  await page.reload();
}

test("the form is for the next game, and a game that is reopened is as it was", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  const moves = await begin(page);
  const players = await page.innerText("#play-players");
  const menus = { "#play-side": "white", "#play-level": "9", "#play-run": "b" };
  for (const [menu, value] of Object.entries(menus)) await page.selectOption(menu, value);
  assert.equal(await page.innerText("#play-players"), players);
  await page.click("#play-new");
  await says(page, NEWS, /Black played ..\. Your move/);
  await says(page, "#play-players", /White against b@\d at level 9/);

  await page.click("#play-recent button");
  await showsLine(page, moves);
  assert.deepEqual(
    [await page.innerText("#play-players"), await names(page)],
    [players, ["You", "Level 3"]],
  );
  await page.locator("#play-view .legal").first().click();
  await isAt(page, 4);
  assert.equal(await page.locator("#play-recent li").count(), 1);
});

test("the model moves unasked when White is chosen, and after a reload while it thinks", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  await page.selectOption("#play-side", "white");
  await says(page, NEWS, /Black played ..\. Your move/);
  const held = new Promise((hold) => page.route("**/move", hold, { times: 1 }));
  await page.locator("#play-view .legal").first().click();
  // The address changes before the request is sent, which must not be left to the reloaded page.
  await Promise.all([held, page.waitForURL(/moves=\w{4}&/)]);
  await page.reload();
  await isAt(page, 3);
  await says(page, "#play-mistakes-note", "when the game is over, or while Hints is on");
});

test("a run is known by its identity, and its stand-in is named while it is gone", async (t) => {
  let serving = await rig.serve(["a", "b"]);
  const page = await rig.open(t, `${serving.url}#play`);
  await says(page, NEWS, "Your move");
  await page.selectOption("#play-checkpoint", "1");
  await says(page, "#play-players", "a@1");
  await begin(page);
  const browser = await page.context().newPage();
  await browser.goto(`${serving.url}#games`);
  await browser.waitForURL(/run=a&id=\w+&game=383/);

  cpSync(join(rig.folder, "b"), join(rig.folder, "again/a"), { recursive: true });
  cpSync(join(rig.folder, "a"), join(rig.folder, "moved"), { recursive: true });
  cpSync(join(rig.folder, "a"), join(rig.folder, "pruned/a"), { recursive: true });
  rig.outflank("prune", "pruned/a", "--yes");
  for (const [runs, opponent, notice, listed] of /** @type {const} */ ([
    [["b"], "builtin@1", /no run named a, so builtin@1 takes its place/, /no run named a/],
    [["b", "a"], "a@1", /^$/, /Game 383/],
    [["again/a"], "builtin@1", /a is now another run/, /a is now another run/],
    [["b", "moved"], "moved@1", /^$/, /a is served as moved/],
    [["pruned/a"], "a@", /a@1 that was chosen is no longer kept, so a@\d takes/, /Run/],
  ])) {
    serving = await rig.serveAgain(serving, [...runs]);
    await page.bringToFront();
    await says(page, "#play-players", `against ${opponent}`);
    assert.match((await page.textContent("#play-notice")) ?? "", notice);
    assert.match(page.url(), /run=a&id=\w+&checkpoint=1/);
    await browser.bringToFront();
    await says(browser, "#games-view", listed);
  }
});

test("names stay with their game, through a move and a link, and pasting chooses no model", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  for (const black of ["Ann", "Cy"]) {
    await review(page, `[Black "${black}"][White "B&o"]\nf5 d6`);
    await says(page, "#play-view .score.black", black);
  }
  await page.selectOption("#play-run", "b");
  await review(page, '[Black "Ann"][White "B&o"]\nf5 d6');
  await says(page, "#play-view .score.black", "Ann");
  assert.equal(await chosen(page, "#play-run"), "b");
  await play(page, "c3");
  await page.waitForURL(/moves=f5d6c3/);
  assert.deepEqual(await page.locator("#play-recent b").allInnerTexts(), ["Cy – B&o", "Ann – B&o"]);
  const elsewhere = await rig.open(t, page.url());
  await showsLine(elsewhere, "f5d6c3");
  for (const one of [page, elsewhere]) assert.deepEqual(await names(one), ["Ann", "B&o"]);
});

test("reviews and untouched games push none of one's own out", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  const own = { moves: "f5d6", black: "You", white: "Level 3", person: "black" };
  const seen = { moves: "d3c3", black: "Ann", white: "Bo", person: "both" };
  await storeAsBefore(page, [...Array(50).fill(own), ...Array(50).fill(seen)]);
  await review(page, "c4e3");
  await showsLine(page, "c4e3");
  await page.selectOption("#play-side", "white");
  await page.click("#play-new");
  await says(page, NEWS, /Black played ..\. Your move/);
  await page.reload();
  await says(page, NEWS, "Your move");
  const count = (/** @type {string} */ hasText) =>
    page.locator("#play-recent li", { hasText }).count();
  assert.deepEqual([await count("You"), await count("Ann"), await count("move")], [50, 49, 100]);
});

test("a bookmark opens the game itself, and each tab keeps its own position", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await begin(page);
  await page.waitForURL(/moves=f5..&/);
  const bookmark = page.url();
  await page.locator("#play-view .legal").first().click();
  await isAt(page, 4);
  await page.waitForURL(/moves=\w{8}&/);

  const other = await page.context().newPage();
  await other.goto(bookmark);
  await says(other, "#play-view .counter", "2 / 4");
  assert.equal(await other.innerText("#play-players"), await page.innerText("#play-players"));
  assert.equal(await other.locator("#play-recent li").count(), 1);
  await page.reload();
  await isAt(page, 4);
});

test("the games and the bookmarks of 0.2.0 open, with the side that its form overwrote", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  const spoilt = { moves: "f5d6c3d3", black: "You", white: "Level 2.5", person: "white", level: 9 };
  await storeAsBefore(page, [spoilt, { moves: "d3c3", black: "Ann", white: "Bo", person: "both" }]);
  await follow(page, "#play?moves=d3c3&run=b&checkpoint=1");
  await says(page, "#play-view .score.black", "Ann");
  await follow(page, "#play?moves=f5d6&run=b&checkpoint=1");
  await says(page, "#play-view .counter", "2 / 4");
  await says(page, "#play-players", "You play Black against b@1 at level 2.5");
  await says(page, NEWS, "Your move");
  assert.equal(await page.locator("#play-recent li").count(), 2);
});
