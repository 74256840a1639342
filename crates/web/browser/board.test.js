import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { NEWS, Rig, review, says, squares } from "./rig.js";

/** Black has no move after these. */
const BEFORE_A_PASS = "f5f6d3g5h5h4f7h6";

const rig = new Rig();
after(() => rig.close());
rig.train("run", 256);
const { url } = await rig.serve(["run"]);

test("a whole game is played by clicks, and the command line agrees on it", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  await page.selectOption("#play-checkpoint", "1");
  await page.selectOption("#play-level", "6.5");
  await says(page, "#play-players", "run@1 at level 6.5");
  /** @type {Set<string>} */
  const opponents = new Set();
  await page.exposeFunction("sent", (/** @type {string} */ body) => {
    const { checkpoint, level, alphabeta } = JSON.parse(body);
    if (checkpoint === 1) opponents.add(level ? `level ${level}` : `alphabeta ${alphabeta}`);
  });
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (url, options) => {
      if (options?.body) Reflect.get(window, "sent")(options.body);
      return send(url, options);
    };
  });

  const legal = page.locator("#play-view .legal").first();
  const end = page.locator(NEWS, { hasText: /wins|draw/ });
  for (;;) {
    await legal.or(end).first().waitFor();
    if (await end.isVisible()) break;
    await legal.click();
  }
  assert.deepEqual([...opponents].sort(), ["alphabeta true", "level 6.5"]);
  await page.selectOption("#play-level", "2");
  assert.deepEqual(await page.locator("#play-view .score .name").allInnerTexts(), [
    "You",
    "Level 6.5",
  ]);

  writeFileSync(join(rig.folder, "game.txt"), await page.innerText("#play-transcript"));
  const verdict = rig.outflank("analyze", "run,sims=1,exact=0", "--file", "game.txt", "--json");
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

  await review(page, "f5 <b>d6</b> c3");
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
  await page.click("#play-from");
  await says(page, "#play-transcript", new RegExp(`^${BEFORE_A_PASS}..`));
  await page.click("#play-undo");
  await says(page, "#play-transcript b", new RegExp(`^${BEFORE_A_PASS.slice(0, 12)}$`));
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

  for (const route of ["game", "move"]) {
    await page.route(`**/${route}`, (request) => request.abort(), { times: 1 });
    await page.click(route === "game" ? "#play-view .legal[data-square=d3]" : "#play-retry");
    await says(page, "#play-problem", "does not answer");
  }
  await says(page, "#play-transcript", /^d3$/);
  await page.click("#play-retry");
  await says(page, NEWS, /White played ..\. Your move/);
  assert.match(await page.innerText("#play-transcript"), /^d3..$/);
  assert.equal(await page.innerText("#play-problem"), "");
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
  await page.click("#games-list li:last-child button");
  await says(page, "#games-title", "Game 99");
  await page.click("#games-review");
  await says(page, "#play-transcript", await page.innerText("#games-transcript"));
});

test("with no run, the page opens on a game against the built-in model", async (t) => {
  const page = await rig.open(t, (await rig.serve([])).url);
  await says(page, NEWS, "Your move");
  assert.equal(await page.inputValue("#play-run"), "builtin");
  for (const needless of ["nav", "#play-checkpoint"]) assert.ok(await page.isHidden(needless));
  await page.locator("#play-view .legal").first().click();
  await page.waitForURL(/moves=(\w\d){2}&run=builtin%401&/);
});

test("the built-in model can be chosen beside a run, and stays chosen", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  await page.selectOption("#play-run", "builtin@1");
  await page.waitForURL(/run=builtin%401/);
  await page.reload();
  await says(page, NEWS, "Your move");
  assert.equal(await page.inputValue("#play-run"), "builtin");
  await page.selectOption("#play-run", "run");
  await says(page, "#play-players", /against run@\d/);
});
