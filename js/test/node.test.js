// The installed package, in Node. `.ci/embedding` runs it in the folder that it was installed in.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Game, Player } from "outflank";

const { OUTFLANK_MODEL, OUTFLANK_GAME } = process.env;
const TO_A_PASS = "d3 c3 b3 b2 f5 a3 a1 c1";
const ENDLESS = 1e15;
const player = await Player.builtin();

test("it plays the game of the Rust example", async () => {
  const exported = new Player(readFileSync(OUTFLANK_MODEL));
  const game = new Game();
  while (game.result === undefined) game.play(await exported.choose(game, 10, 1));
  assert.equal(game.transcript, OUTFLANK_GAME);
  await assert.rejects(exported.choose(game, 1, 1), /game is over/);
});

test("a game has all that a board needs", () => {
  const game = new Game();
  assert.deepEqual([game.legalMoves, game.undo()], [["d3", "c4", "f5", "e6"], undefined]);
  assert.deepEqual(game.flips("F5"), ["e5"]);
  for (const move of TO_A_PASS.split(" ")) game.play(move);
  assert.deepEqual([game.turn, game.legalMoves], ["black", ["pass"]]);
  assert.deepEqual([game.undo(), game.turn], ["c1", "white"]);

  const rest = Game.fromPosition(game.position, ["c1", "e3"]);
  assert.deepEqual([rest.moves, rest.transcript], [["c1", "pass", "e3"], "c1e3"]);
  assert.equal(rest.position, Game.fromMoves(`${TO_A_PASS} e3`).position);
  while (rest.undo());
  assert.equal(rest.position, game.position);
});

test("hints are sorted, and exact near the end", async () => {
  const game = Game.fromMoves("f5d6");
  const hints = await player.hints(game, { nodes: 1000 });
  assert.deepEqual(hints.map((hint) => hint.move).sort(), game.legalMoves.sort());
  assert.ok(hints.every((hint, at) => hint.margin <= (hints[at - 1] ?? hint).margin));

  while (game.transcript.length < 2 * 46) game.play(await player.choose(game, 4.5, 1));
  const [best] = await player.hints(game);
  const sign = game.turn === "black" ? 1 : -1;
  for (const move of best.line) game.play(move);
  assert.ok(best.exact && game.result === sign * best.margin);
  assert.deepEqual([game.legalMoves, await player.hints(game)], [[], []]);
});

test("each limit gives a move, and levels vary unless they have a seed", async () => {
  const game = new Game();
  for (const options of [undefined, { nodes: 100 }, { ms: 5 }, { level: 2, nodes: undefined }]) {
    assert.ok(game.legalMoves.includes(await player.choose(game, options)));
  }
  const kinds = async (seed) => {
    const moves = Array.from({ length: 50 }, () => player.choose(game, { level: 1, seed }));
    return new Set(await Promise.all(moves)).size;
  };
  assert.ok((await kinds()) > 1 && (await kinds(7n)) === 1);
});

test("bad input is an error that names its cause, and changes nothing", async () => {
  const game = new Game();
  assert.throws(() => game.play("a1"), /a1 flips no disc/);
  assert.throws(() => game.play("f5\0"), /not a square/);
  assert.throws(() => game.play(Promise.resolve("f5")), /Promise/);
  assert.throws(() => Game.fromMoves("f5f5"), /move 2: f5 is taken/);
  assert.throws(() => Game.fromPosition("XO"), /64 cells/);
  assert.throws(() => new Player("model.safetensors"), /Player.load/);
  assert.deepEqual(game.moves, []);

  for (const level of [0, 10.5, "hard"])
    await assert.rejects(player.choose(game, level), /1 to 10/);
  await assert.rejects(player.choose(game, { level: 1, ms: 5 }), /not both/);
  await assert.rejects(player.choose(game, { depth: 5 }), /no option depth/);
  await assert.rejects(player.choose("f5"), /Game/);
  await assert.rejects(Player.load("package.json"), /not a whole .safetensors file/);
  await assert.rejects(Player.load("none.safetensors"), /none.safetensors/);
  await assert.rejects(new Player(new ArrayBuffer(0)).hints(game), /cannot load the model/);
});

test("a signal cancels its own search, running or waiting, and no other", async () => {
  const [game, running, waiting] = [new Game(), new AbortController(), new AbortController()];
  const expected = await player.choose(game, 3, 1);
  const [first, second] = [running, waiting].map(({ signal }) =>
    player.choose(game, { nodes: ENDLESS, signal }),
  );
  const third = player.choose(game, 3, 1);
  waiting.abort();
  await assert.rejects(second, { name: "AbortError" });
  running.abort(new Error("enough"));
  await assert.rejects(first, /enough/);
  assert.equal(await third, expected);
  await assert.rejects(player.hints(game, { signal: running.signal }), /enough/);

  const last = player.hints(game, { nodes: ENDLESS });
  player.close();
  await assert.rejects(last, { name: "AbortError" });
});

test("the README's program runs, and ends by itself", () => {
  const [, program] = /```js\n(.*?)```/s.exec(
    readFileSync("node_modules/outflank/README.md", "utf8"),
  );
  const said = execFileSync(process.execPath, ["--input-type=module", "--eval", program]);
  assert.match(String(said), /margin/);
});
