// Real runs, the real server and headless Chromium. OUTFLANK names the binary.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContextOptions} Options */

const OUTFLANK = resolve(process.env.OUTFLANK ?? assert.fail("set OUTFLANK to the binary's path"));
const SMALL = ["selfplay.simulations=8", "rating.interval_games=128", "rating.simulations=2"];
/** Only a fault takes this long, however busy the machine. */
const PATIENCE_MS = 60_000;

function findChromium() {
  const paths = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("chromium is not on PATH");
}

export class Rig {
  folder = mkdtempSync(join(tmpdir(), "outflank-"));
  #browser = chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
  /** @type {import("node:child_process").ChildProcess[]} */
  #servers = [];

  /** @param {string[]} words */
  outflank(...words) {
    return execFileSync(OUTFLANK, words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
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
    const server = spawn(OUTFLANK, ["serve", "--port", port, ...runs], { cwd: this.folder });
    this.#servers.push(server);
    for await (const url of createInterface(server.stdout)) return { url, server };
    return assert.fail("the server did not start");
  }

  /**
   * Opens a page for one test, which fails if the page throws, breaks its content policy or asks
   * for anything from elsewhere.
   * @param {import("node:test").TestContext} test
   * @param {string} url
   * @param {Options} [options]
   */
  async open(test, url, options) {
    const page = await (await this.#browser).newPage(options);
    page.setDefaultTimeout(PATIENCE_MS);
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
      await page.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(url);
    return page;
  }

  async close() {
    for (const server of this.#servers) server.kill();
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
