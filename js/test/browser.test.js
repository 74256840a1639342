// The installed package's page in Chromium: as it is, from another origin, and through Vite.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";

const PACKAGE = "node_modules/outflank";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
const executablePath = paths.find(existsSync) ?? assert.fail("chromium is not on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
after(() => browser.close());

async function serve(t, folder) {
  const server = createServer(async (request, response) => {
    const file = await readFile(join(folder, request.url)).catch(() => undefined);
    const type = TYPES[extname(request.url)] ?? "application/octet-stream";
    response.writeHead(file ? 200 : 404, {
      "content-type": type,
      "access-control-allow-origin": "*",
    });
    response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function open(t, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error)).setDefaultTimeout(120_000);
  t.after(() => page.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(url);
  return page;
}

async function playThePage(t, url) {
  const page = await open(t, url);
  const isOver = () =>
    page
      .getByText(/Your move|Game over/)
      .textContent()
      .then((text) => /over/.test(text));
  while (!(await isOver())) await page.locator("#board :enabled").first().dispatchEvent("click");
  assert.ok((await page.locator(".black, .white").count()) >= 13);
  await page.getByText("Undo").click();
  assert.ok(!(await isOver()));
  await page.getByText("New game").click();
  assert.equal(await page.locator(".black, .white").count(), 4);
}

test("the page plays a game with no build, in under 100 lines", async (t) => {
  assert.ok(readFileSync(`${PACKAGE}/example/index.html`, "utf8").split("\n").length < 100);
  await playThePage(t, `${await serve(t, PACKAGE)}/example/index.html`);
});

test("the page plays a game through Vite, built and in development", async (t) => {
  copyFileSync(`${PACKAGE}/example/index.html`, "index.html");
  await vite.build({ logLevel: "warn" });
  await playThePage(t, `${await serve(t, "dist")}/index.html`);

  const server = await vite.createServer({
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0 },
  });
  t.after(() => server.close());
  await playThePage(t, (await server.listen()).resolvedUrls.local[0]);
});

test("from a CDN it fetches no model unasked, stays live, cancels, and plays as Rust does", async (t) => {
  const [cdn, home] = [await serve(t, PACKAGE), await serve(t, ".")];
  copyFileSync(process.env.OUTFLANK_MODEL, "own.safetensors");
  writeFileSync("blank.html", "<!doctype html>");
  const page = await open(t, `${home}/blank.html`);
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  const outcome = await page.evaluate(async (cdn) => {
    const { Game, Player } = await import(`${cdn}/src/index.js`);
    const [game, player] = [new Game(), await Player.load("own.safetensors")];
    // The timer can fire only if the endless search leaves this thread free.
    const endless = player.choose(game, { nodes: 1e15, signal: AbortSignal.timeout(100) });
    const cancelled = await endless.catch((error) => error.name);
    while (game.result === undefined) game.play(await player.choose(game, 10, 1));
    return [cancelled, game.transcript, await Player.load("none").catch((error) => error.message)];
  }, cdn);
  assert.deepEqual(outcome.slice(0, 2), ["TimeoutError", process.env.OUTFLANK_GAME]);
  assert.match(outcome[2], /404/);
  assert.deepEqual(
    fetched.filter((url) => url.endsWith(".safetensors")),
    [`${home}/own.safetensors`],
  );
});
