import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chart, IS_FIREFOX, NEWS, Rig, says } from "./rig.js";

const rig = new Rig();
after(() => rig.close());
rig.train("long", 512);
rig.train("short", 128);

test("a run that is interrupted or killed reads Stopped, whatever the browser's clock says", async (t) => {
  cpSync(join(rig.folder, "short"), join(rig.folder, "live"), { recursive: true });
  const page = await rig.open(t, (await rig.serve(["live"])).url);
  await page.evaluate(() => {
    Date.now = () => 4e12;
  });
  await says(page, "[data-column=State]", "Finished");
  for (const signal of /** @type {const} */ (["SIGINT", "SIGKILL"])) {
    const trainer = rig.start("train", "live", "--games", "9000000", "--threads", "1");
    await says(page, "[data-column=State]", /^Running$/);
    trainer.kill(signal);
    await once(trainer, "exit");
    await says(page, "[data-column=State]", "Stopped");
    assert.equal(await page.innerText('[data-column="Games/s"]'), "–");
  }
});

test("a server that hangs is noticed, in view, and forgotten once it answers", async (t) => {
  const { url, server } = await rig.serve(["long"]);
  const page = await rig.open(t, url);
  await page.locator(`${chart("window_games")} canvas`).scrollIntoViewIfNeeded();
  server.kill("SIGSTOP");
  await says(page, "#connection", "has not answered in");
  const box = await page.locator("#connection").boundingBox();
  assert.ok(box && box.y >= 0 && (await page.evaluate(() => scrollY)) > 300);
  server.kill("SIGCONT");
  await page.locator("#connection:empty").waitFor({ state: "attached" });
});

test("no view takes a game until the server has said what it has", async (t) => {
  const page = await rig.open(t, `${(await rig.serve(["long"])).url}#play`);
  await page.route("**/api/runs", (route) => route.abort());
  await page.reload();
  await says(page, "#connection", "does not answer");
  assert.ok(await page.isHidden("#review-form"));
  await page.unroute("**/api/runs");
  await says(page, NEWS, "Your move");
});

test("an error goes with the next success, and a failed switch shows no other run's games", async (t) => {
  const page = await rig.open(t, `${(await rig.serve(["long", "short"])).url}#games`);
  await says(page, "#games-title", "Game 511");
  await page.fill("#games-number", "9999");
  await page.keyboard.press("Enter");
  await says(page, "#games-problem", "not stored");
  await page.click("#games-list li:first-child button");
  await says(page, "#games-title", "Game 504");
  assert.equal(await page.innerText("#games-problem"), "");

  await page.route("**/runs/*/games*", (route) => route.abort(), { times: 1 });
  await page.selectOption("#games-run", "short");
  await says(page, "#games-problem", "does not answer");
  assert.deepEqual(
    [await page.locator("#games-list li").count(), await page.innerText("#games-title")],
    [0, "No game"],
  );
  await page.click("#games-retry");
  await says(page, "#games-title", "Game 127");

  await page.route("**/analysis", (route) => route.abort());
  await page.getByRole("link", { name: "Play" }).click();
  await says(page, "#play-problem", "does not answer");
  await page.unroute("**/analysis");
  await page.locator("#play-problem:empty").waitFor({ state: "attached" });
  await says(page, NEWS, "Your move");
});

test("a reading names its checkpoint, and a run has none beyond its end", async (t) => {
  const page = await rig.open(t, (await rig.serve(["long", "short"])).url);
  await page.getByRole("radio", { name: "By games" }).check();
  const plot = page.locator(`${chart("disc_loss")} .u-over`);
  const { width } = (await plot.boundingBox()) ?? assert.fail("there is no plot");
  await plot.hover({ position: { x: width - 2, y: 20 } });
  await says(page, `${chart("disc_loss")} .place`, /^long at \S+ · 512 games$/);
  const last = JSON.parse(rig.read("long/status.json")).checkpoints.at(-1);
  const [long, short] = await page.locator(`${chart("disc_loss")} li`).allTextContents();
  assert.match(
    long,
    new RegExp(`^long ${last.disc_loss.toFixed(2)} ± \\S+ checkpoint ${last.number}$`),
  );
  assert.equal(short, "short –");
  const boxes = [plot, page.locator(`${chart("disc_loss")} .place`)].map((it) => it.boundingBox());
  const [curve, label] = await Promise.all(boxes);
  assert.ok(curve && label && label.y >= curve.y + curve.height);
});

test("the keyboard zooms and pans, and the chart says so", async (t) => {
  const page = await rig.open(t, (await rig.serve(["long"])).url);
  await page.getByRole("radio", { name: "By games" }).check();
  const [plot, sign] = [".plot", ".zoomed"].map((part) => `${chart("policy_loss")} ${part}`);
  for (const [key, range] of [
    ["+", "256 to 512"],
    ["Shift+ArrowLeft", "192 to 448"],
    ["End", "192 to 448"],
    ["+", "320 to 448"],
  ]) {
    await page.press(plot, key);
    await says(page, sign, `Zoomed: ${range}`);
  }
  await page.press(plot, "Escape");
  assert.ok(await page.isHidden(sign));
});

test("a reload and a change of theme keep the chosen runs, the axis and the zoom", async (t) => {
  const page = await rig.open(t, (await rig.serve(["long", "short"])).url);
  await page.getByRole("radio", { name: "By games" }).check();
  await page.press(`${chart("policy_loss")} .plot`, "+");
  await page.getByRole("checkbox", { name: "short" }).uncheck();
  // Playwright cannot change Firefox's theme.
  const darken = () => (IS_FIREFOX ? undefined : page.emulateMedia({ colorScheme: "dark" }));
  for (const change of [darken, () => page.reload()]) {
    await change();
    await page.press(`${chart("policy_loss")} .plot`, "Home");
    await says(page, `${chart("policy_loss")} .place`, /^\S+ · 256 games$/);
    await says(page, `${chart("policy_loss")} .zoomed`, "Zoomed: 256 to 512");
    assert.deepEqual(await page.locator(`${chart("disc_loss")} .words`).allTextContents(), [
      "long",
    ]);
  }
});

test("runs that begin after the server appear, and the table says how it ranks them", async (t) => {
  const page = await rig.open(t, (await rig.serve([])).url);
  await says(page, NEWS, "Your move");
  for (const [from, to] of [
    ["long", "runs/seed1"],
    ["long", "runs/seed2"],
  ]) {
    cpSync(join(rig.folder, from), join(rig.folder, ".copy"), { recursive: true });
    mkdirSync(join(rig.folder, "runs"), { recursive: true });
    renameSync(join(rig.folder, ".copy"), join(rig.folder, to));
    await page.getByRole("link", { name: "Charts" }).click();
    await says(page, chart("policy_loss"), to.slice(5));
  }
  await says(page, ".runs + .note", "Ordered by the disc loss");
  await says(page, ".runs", "too close to seed1 to rank");
  await says(page, "[data-column=Trend]", /^(Still gaining|Levelled off|Too few games to tell)$/);
});

test("many runs with long names have their own colours, and names that tell them apart", async (t) => {
  const names = ["0.001", "0.002"].flatMap((rate) =>
    [1, 2, 3, 4, 5].map(
      (seed) => `ablation-of-the-table-rate-${rate}-on-the-standard-config-seed${seed}`,
    ),
  );
  for (const name of names)
    cpSync(join(rig.folder, "short"), join(rig.folder, name), { recursive: true });
  const page = await rig.open(t, (await rig.serve(names)).url);
  await says(page, chart("disc_loss"), "…rate-0.002…seed5");
  const colors = await page
    .locator(".runs .swatch")
    .evaluateAll((all) => all.map((mark) => getComputedStyle(mark).color));
  const labels = await page
    .getByLabel("The run whose Elo is shown")
    .locator("option")
    .allTextContents();
  assert.deepEqual([new Set(colors).size, new Set(labels).size], [10, 10]);
  assert.ok(labels.every((label) => label.length <= 17));
  const whole = await page
    .locator(".runs .words")
    .evaluateAll((all) => all.filter((name) => name.scrollWidth <= name.clientWidth).length);
  assert.equal(whole, 10);
});

test("a run's parent and its changes in mid-run are shown", async (t) => {
  rig.outflank("train", "smoke", "--run", "child", "--init", "long", "--games", "128");
  rig.outflank(
    "train",
    "smoke",
    "--run",
    "child",
    "--init",
    "long",
    "--games",
    "256",
    "--set",
    "replay.lambda=0.5",
  );
  const page = await rig.open(t, (await rig.serve(["child", "long"])).url);
  await says(page, ".runs", "from long, changed in mid-run");
  await says(page, ".histories", /Began from long, which had learnt from \d+ games/);
  await says(page, ".histories", /At 128 games, replay.lambda went from \S+ to 0.5/);
});
