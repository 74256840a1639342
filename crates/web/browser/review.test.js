import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { A_GAME, isAt, NEWS, Rig, review, says, squares } from "./rig.js";

const rig = new Rig();
after(() => rig.close());
// A network that has learnt less sees no mistakes.
rig.train("run", 1536, "rating.interval_games=1536");
const { url } = await rig.serve(["run"]);

test("the page finds the mistakes and the turn that analyze finds, and marks both moves", async (t) => {
  const { mistakes, turning_point } = JSON.parse(
    rig.outflank("analyze", "run", "--moves", A_GAME, "--json"),
  ).games[0];
  const page = await rig.open(t, `${url}#play?moves=${A_GAME}`);
  await says(page, "#play-turn", `The game turned at move ${turning_point.number},`);
  assert.deepEqual(
    await page.locator("#play-mistakes b").allInnerTexts(),
    mistakes.map((/** @type {{ number: number }} */ { number }) => `${number}.`),
  );

  await page.click("#play-turn button");
  await says(page, "#play-line", `played ${turning_point.move} (red)`);
  assert.deepEqual(
    [await squares(page, ".faulty"), await squares(page, ".ringed")],
    [[turning_point.move], [turning_point.best]],
  );

  const [{ score }] = JSON.parse(rig.outflank("solve", "--moves", A_GAME.slice(0, 84), "--json"));
  await page.getByRole("slider").fill("42");
  await says(page, "#play-graph .verdict", new RegExp(`: [+−]?${Math.abs(score)}, exact`));
});

test("a wipe-out's margin is explained", async (t) => {
  const page = await rig.open(t, `${url}#play?moves=d3c3b3d2e1d6d7e3f4`);
  await says(page, NEWS, "Black wins 13–0, and gets the 51 empty squares: +64.");
});

test("a review takes every kind of text that games reads, from any start", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  const afterF5 = `${"-".repeat(27)}OX------XXX${"-".repeat(26)} O`;
  for (const [text, moves, black] of [
    ['[Black "<i>Ann</i>"]\n[White "Bo"]\n\n1. F5 F6', "f5f6", "<i>Ann</i>"],
    ["(;GM[Othello]PB[Cy]B[D3]W[C3];)", "d3c3", "Cy"],
    ["(;GM[2]FF[4]SZ[8]PB[Di];B[fe];W[df])", "f5d6", "Di"],
    [
      '{"players": [{"name": "Ed"}, {"name": "Flo"}], "position": {"moves": [{"m": "e6"}]}}',
      "e6",
      "Ed",
    ],
    [`${afterF5}; f4e3`, "f4e3", "Black"],
  ]) {
    await review(page, text);
    await says(page, "#play-transcript", new RegExp(`^${moves}$`));
    assert.equal(await page.innerText("#play-view .score.black .name"), black);
  }
  await says(page, "#play-losses", /White [\d.]+$/);
  await page.selectOption("#play-side", "black");
  await page.click("#play-from");
  await says(page, "#play-transcript", /^f4e3..$/);

  await page.waitForURL(/moves=f4e3..&/);
  const linked = await rig.open(t, page.url());
  await says(linked, "#play-transcript", /^f4e3..$/);
});

test("a file in any encoding offers its games, and names those that it leaves out", async (t) => {
  const games = ["Zoë", "Bad", "Åsa"].map(
    (name, at) => `[Black "${name}"]\n\n${["f5d6", "f5a1", "c4e3"][at]}\n\n`,
  );
  const file = join(rig.folder, "games.pgn");
  writeFileSync(file, `\ufeff${games.join("")}`, "utf16le");
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  await page.setInputFiles("#review-file", file);
  await says(page, "#review-problem", "game 2, move 2: a1 flips no disc");
  await page.getByRole("button", { name: "3. Åsa – ?" }).click();
  await says(page, "#play-transcript", "c4e3");

  writeFileSync(file, games[0], "latin1");
  await page.setInputFiles("#review-file", file);
  await says(page, "#play-notice", /windows-1252, which is a guess: if "Zoë"/);
});

test("a pasted game's fault is named, and half a game or a wrong result gets a remark", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  for (const [text, place, words] of [
    ["f5d6c3d3c4\nf4f6a1", "#review-problem", "line 2, game 1, move 8: a1 flips no disc"],
    ["F5 D6 C3 D3 C4 FS", "#review-problem", 'move 6: "FS" is not a move'],
    [A_GAME.slice(0, 60), "#play-notice", "stops after move 30"],
    [`[Result "8-56"]\n${A_GAME}`, "#play-notice", "given as 8-56, but the moves end in 56-8"],
  ]) {
    await review(page, text);
    await says(page, place, words);
  }
});

test("several games are listed with a word, and with what tells them apart", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await review(page, "f5d6c3d3c4f4\nf5d6c3d3c4b3");
  await says(page, "#review-found", "Found 2 games. Choose");
  const labels = await page.locator("#review-games .words").allTextContents();
  assert.deepEqual(labels, ["6 moves 6. f4", "6 moves 6. b3"]);
});

test("the mistakes say what their figures are, and are provisional until all is reviewed", async (t) => {
  const page = await rig.open(t, `${url}#play`);
  await says(page, NEWS, "Your move");
  /** @type {import("playwright-core").Route[]} */
  const held = [];
  await page.route("**/analysis", (route) => held.push(route), { times: 1 });
  await review(page, A_GAME);
  await says(page, "#play-mistakes-note", /Provisional: \d+ of 60 moves/);
  await page.getByRole("list", { name: "Worst mistakes" }).waitFor({ state: "attached" });
  while (held.length === 0) await says(page, "#play-mistakes-note", "Provisional");
  await held[0].continue();
  await says(page, "#play-mistakes-note", /^The percentages are the mover's chance to win/);

  const number = Number.parseInt(await page.innerText("#play-mistakes b"), 10);
  await page.getByRole("slider").fill(String(number - 1));
  await isAt(page, number - 1);
  assert.deepEqual([await squares(page, ".ringed"), await page.innerText("#play-line")], [[], ""]);
  await page.click("#play-hints");
  await says(page, "#play-line", "Better was");
});
