import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { Rig, says, squares } from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

/** Black has no move after these. */
const BEFORE_A_PASS = "f5f6d3g5h5h4f7h6";
const NEWS = "#play-view .news";

const rig = new Rig();
after(() => rig.close());
rig.train("run", 256);
const { url } = await rig.serve(["run"]);

/**
 * @param {Page} page
 * @param {string} text
 */
async function review(page, text) {
  await page.getByLabel("Review a transcript").fill(text);
  await page.getByRole("button", { name: "Review", exact: true }).click();
}

test("a whole game is played by clicks, and the command line agrees on it", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  await page.selectOption("#play-checkpoint", "1");
  await page.selectOption("#play-level", "7");
  /** @type {Set<string>} */
  const opponents = new Set();
  page.on("request", (request) => {
    const { checkpoint, level } = request.postDataJSON() ?? {};
    if (level) opponents.add(`${checkpoint}, ${level}`);
  });

  const legal = page.locator("#play-view .legal").first();
  const end = page.locator(NEWS, { hasText: /wins|draw/ });
  for (;;) {
    await legal.or(end).first().waitFor();
    if (await end.isVisible()) break;
    await legal.click();
  }
  assert.deepEqual([...opponents], ["1, 7"]);

  writeFileSync(join(rig.folder, "game.txt"), await page.innerText("#play-transcript"));
  const verdict = rig.outflank("analyze", "run,sims=1", "--file", "game.txt", "--json");
  const [{ black_margin, moves }] = JSON.parse(verdict).games;
  const black = (await squares(page, "[data-disc=black]")).length;
  const white = (await squares(page, "[data-disc=white]")).length;
  assert.equal(black + white, 4 + moves.length);
  assert.equal(black - white + Math.sign(black - white) * (64 - black - white), black_margin);
  assert.match(
    await end.innerText(),
    new RegExp(`${Math.max(black, white)}–${Math.min(black, white)}`),
  );

  await says(page, "#play-losses", /White [\d.]+$/);
  const curve = await page.getAttribute("#play-graph .curve", "points");
  assert.equal(curve?.split(" ").length, 1 + moves.length);
});

test("the keyboard alone plays, asks for hints and takes a move back", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  assert.deepEqual(await squares(page, ".legal"), ["d3", "c4", "f5", "e6"]);
  /** @param {string} keys */
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  // Past the three views to d3, then c3, which is not legal, and c4.
  await press("Tab Tab Tab Tab ArrowLeft Enter ArrowDown Enter");
  await says(page, NEWS, /White played ..\. Your move/);
  assert.match(await page.innerText("#play-transcript"), /^c4..$/);

  await press("Tab Tab Tab Tab Tab Enter");
  await says(page, NEWS, /^Your move/);
  assert.deepEqual(await squares(page, "[data-disc=black]"), ["e4", "d5"]);
  await press("Tab Space");
  await says(page, "#play-line", "Expected play");
  assert.deepEqual(await squares(page, ":has(.mark:not(:empty))"), ["d3", "c4", "f5", "e6"]);
});

test("a transcript is reviewed with its flips and passes, and a bad one is refused as text", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await review(page, `1. ${BEFORE_A_PASS.toUpperCase()}`);
  await says(page, NEWS, "White played h6. Black has no move and passes. White to move.");
  await says(page, "#play-losses", /White [\d.]+$/);

  await review(page, "f5 <b>d6</b>");
  await says(page, "#review-problem", "d6</b>");
  assert.equal(await page.innerText("#play-transcript"), BEFORE_A_PASS);

  await page.getByRole("slider").fill("0");
  await page.getByRole("button", { name: "Next move" }).click();
  assert.deepEqual(
    [await squares(page, ".last"), await squares(page, ".flipped")],
    [["f5"], ["e5"]],
  );
  await page.click("#play-view [data-square=d6]");
  await says(page, "#play-transcript", /^f5d6$/);
});

test("the checkpoint moves again when the person must pass, and undo goes back past both", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await review(page, BEFORE_A_PASS);
  await says(page, NEWS, "passes");
  await page.selectOption("#play-side", "black");
  await says(page, "#play-transcript", new RegExp(`^${BEFORE_A_PASS}..`));
  await page.click("#play-undo");
  await says(page, "#play-transcript", new RegExp(`^${BEFORE_A_PASS.slice(0, 12)}$`));
});

test("a reply to a game that has been left is dropped, and a failure can be tried again", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((hold) => page.route("**/move", hold, { times: 1 }));
  await page.click("#play-view .legal[data-square=f5]");
  const reply = await held;
  await page.click("#play-new");
  await says(page, NEWS, /^Your move/);
  await reply.continue();

  await page.route("**/move", (route) => route.abort(), { times: 1 });
  await page.click("#play-view .legal[data-square=d3]");
  await page.getByRole("button", { name: "Try again" }).click();
  await says(page, NEWS, /White played ..\. Your move/);
  assert.match(await page.innerText("#play-transcript"), /^d3..$/);
});

test("stored games are shown with the search's policy, and can be reviewed", async (t) => {
  const page = await rig.open(t, `${url}#games`);
  await says(page, "#games-title", "Game 255");
  await page.fill("#games-number", "100");
  await page.keyboard.press("Enter");
  await says(page, "#games-title", "Game 100");
  const transcript = rig.outflank("games", "run", "--to", "transcript").split("\n")[100];
  assert.equal(await page.innerText("#games-transcript"), transcript);

  await page.getByRole("slider").fill("20");
  /** @type {Game} */
  const game = await (await fetch(`${url}api/runs/0/games/100`)).json();
  const { legal, search } = game.positions[20];
  assert.deepEqual(await squares(page, ":has(.mark:not(:empty))"), legal);
  const shares = legal.map((square) =>
    String(Math.round(100 * (search?.policy[square] ?? Number.NaN))),
  );
  assert.deepEqual(await page.locator("#games-view .mark:not(:empty)").allTextContents(), shares);
  assert.deepEqual(await squares(page, ".ringed"), [transcript.slice(40, 42)]);

  await page.click("#games-older");
  await says(page, "#games-title", "Game 92");
  await page.click("[data-game='99']");
  await says(page, "#games-title", "Game 99");
  await page.click("#games-review");
  await says(page, "#play-transcript", await page.innerText("#games-transcript"));
});

test("on a small phone nothing overflows, and a tap plays", async (t) => {
  const phone = { viewport: { width: 340, height: 640 }, hasTouch: true, isMobile: true };
  const page = await rig.open(t, url, phone);
  for (const [view, ready] of [
    ["Charts", "canvas"],
    ["Games", "#games-list li"],
    ["Play", ".legal"],
  ]) {
    await page.getByRole("link", { name: view }).tap();
    await page.locator(ready).first().waitFor();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 340, view);
  }
  await page.tap("#play-view [data-square=e6]");
  await says(page, "#play-transcript", /^e6..$/);
});
