// Real runs, the real server and a headless browser. OUTFLANK names the binary, and
// OUTFLANK_BROWSER the browser: chromium, which is the default, or firefox-esr.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */

const OUTFLANK = resolve(process.env.OUTFLANK ?? assert.fail("set OUTFLANK to the binary's path"));
const SMALL = ["selfplay.simulations=8", "rating.interval_games=128", "rating.simulations=2"];
/** Only a fault takes this long, however busy the machine. */
const PATIENCE_MS = 60_000;

const BROWSER = process.env.OUTFLANK_BROWSER ?? "chromium";
export const IS_FIREFOX = BROWSER.includes("firefox");

function launch() {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, BROWSER));
  const executablePath = paths.find(existsSync) ?? assert.fail(`${BROWSER} is not on PATH`);
  // This channel drives a stock Firefox, by WebDriver BiDi. From 1.65, Playwright sends a command
  // that Firefox 153 lacks.
  if (IS_FIREFOX) return firefox.launch({ executablePath, channel: "moz-firefox" });
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "outflank-"));
  #browser = launch();
  /** @type {import("node:child_process").ChildProcess[]} */
  #processes = [];

  /** @param {string[]} words */
  outflank(...words) {
    return execFileSync(OUTFLANK, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  /** @param {string[]} words */
  start(...words) {
    const child = spawn(OUTFLANK, words, { cwd: this.folder });
    this.#processes.push(child);
    return child;
  }

  /**
   * @param {string} run
   * @param {number} games
   * @param {string[]} settings
   */
  train(run, games, ...settings) {
    const sets = [...SMALL, "storage.metrics_games=64", ...settings].flatMap((set) => [
      "--set",
      set,
    ]);
    this.outflank("train", "smoke", "--run", run, "--games", String(games), ...sets);
  }

  /** @param {string} file */
  read(file) {
    return readFileSync(join(this.folder, file), "utf8");
  }

  /**
   * @param {string[]} runs
   * @param {string} port
   */
  async serve(runs, port = "0") {
    const server = this.start("serve", "--port", port, ...runs);
    for await (const url of createInterface(server.stdout)) return { url, server };
    return assert.fail("the server did not start");
  }

  /**
   * Ends a server, and starts one with other runs at its address.
   * @param {Awaited<ReturnType<Rig["serve"]>>} serving
   * @param {string[]} runs
   */
  async serveAgain({ url, server }, runs) {
    server.kill();
    await once(server, "exit");
    return this.serve(runs, new URL(url).port);
  }

  /**
   * Opens a page for one test, which fails if the page throws, breaks its content policy or asks
   * for anything from elsewhere.
   * @param {import("node:test").TestContext} test
   * @param {string} url
   * @param {Options} [options]
   */
  async open(test, url, options) {
    const context = await (await this.#browser).newContext(options);
    const page = await context.newPage();
    context.setDefaultTimeout(PATIENCE_MS);
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    page.on("request", (request) => {
      const isOwn = [url.split("#")[0], "data:"].some((start) => request.url().startsWith(start));
      if (!isOwn) faults.push(request.url());
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return page;
  }

  async close() {
    for (const child of this.#processes) child.kill("SIGKILL");
    await (await this.#browser).close();
    rmSync(this.folder, { recursive: true });
  }
}

/**
 * Waits until an element holds some text.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} hasText
 */
export function says(page, selector, hasText) {
  return page.locator(selector, { hasText }).first().waitFor();
}

/**
 * The names of the squares that match a selector, in the view that is shown.
 * @param {Page} page
 * @param {string} selector
 */
export function squares(page, selector) {
  const cells = page.locator(`section:not([hidden]) [data-square]${selector}`);
  return cells.evaluateAll((all) => all.map((cell) => cell.dataset.square));
}

/**
 * Pastes a text into the box, and asks for its review.
 * @param {Page} page
 * @param {string} text
 */
export async function review(page, text) {
  await page.getByLabel("Review a game").fill(text);
  await page.getByRole("button", { name: "Review", exact: true }).click();
}

/**
 * Follows a link within the page. `goto` waits for ever if Firefox is late to say that it is one.
 * @param {Page} page
 * @param {string} fragment
 */
export function follow(page, fragment) {
  return page.evaluate((link) => location.assign(link), fragment);
}

/** @type {(page: Page, moves: string) => Promise<void>} The moves are a regular expression. */
export const showsLine = (page, moves) => says(page, "#play-transcript", new RegExp(`^${moves}$`));
/** @type {(page: Page, index: number) => Promise<void>} */
export const isAt = (page, index) =>
  says(page, "section:not([hidden]) .counter", new RegExp(`^${index} /`));
/** @type {(page: Page, square: string) => Promise<void>} */
export const play = (page, square) => page.click(`#play-view .legal[data-square=${square}]`);
/** @param {Page} page */
export const names = (page) => page.locator("#play-view .score .name").allInnerTexts();
/** @type {(page: Page, menu: string) => Promise<string | null>} */
export const chosen = (page, menu) => page.locator(`${menu} option:checked`).textContent();

/** @param {string} figure */
export const chart = (figure) => `[data-figure=${figure}]`;

export const NEWS = "#play-view .news";
/** Black wins it 56–8. */
export const A_GAME =
  "e6f4d3e7f7c3e3d2g4h4f3f6e2f8f5c4c1e1c5c6h3h2e8h5c2d6g6g5g8b1c7d1g3b3d8h6d7b6b4a4" +
  "b5a5a6b8a3b7f2g1f1g2h1g7h7a8a7c8a2a1b2h8";
