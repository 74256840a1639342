import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chart, Rig, says } from "./rig.js";

/** @typedef {import("./rig.js").Page} Page */

const rig = new Rig();
after(() => rig.close());
rig.train("first", 256);
rig.train("second", 192, "replay.lambda=0.5");

/**
 * Each chart's games and values, straight from a run's files.
 * @param {string} run
 * @returns {Record<string, number[][]>}
 */
function expected(run) {
  const lines = rig
    .read(`${run}/metrics.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const [training, ratings] = ["training", "rating"].map((kind) =>
    lines.filter((line) => line.kind === kind),
  );
  /** @type {Checkpoint[]} */
  const checkpoints = JSON.parse(rig.read(`${run}/status.json`)).checkpoints;
  const start = ratings[0].gain > 400 ? 1 : 0;
  const games = training.map((line) => line.games);
  /** @type {(key: string) => number[]} */
  const growth = (key) => training.map((line, at) => line[key] - (training[at - 1]?.[key] ?? 0));
  /** @type {(key: string) => number[][]} */
  const speed = (key) => [games, growth(key).map((grown, at) => grown / growth("seconds")[at])];
  const charted = checkpoints.slice(start);
  /** @type {(key: "over_latest" | "doubling") => number[][]} */
  const rated = (key) => {
    const leads = charted.flatMap((at) => (at[key] ? [{ games: at.games, ...at[key] }] : []));
    const columns = /** @type {const} */ (["games", "elo", "elo_low", "elo_high"]);
    const isBounded = (/** @type {Lead} */ { elo, elo_low, elo_high }) =>
      Math.max(Number(elo) - (elo_low ?? -Infinity), (elo_high ?? Infinity) - Number(elo)) <= 400;
    const drawn = leads.map((it) =>
      isBounded(it) ? it : { ...it, elo_low: it.elo, elo_high: it.elo },
    );
    return columns.map((column) => drawn.map((lead) => Number(lead[column])));
  };
  /** @type {(key: SuiteFigure) => number[][]} */
  const measured = (key) => {
    const columns = /** @type {const} */ (["games", key, `${key}_low`, `${key}_high`]);
    return columns.map((column) => charted.map((at) => Number(at[column])));
  };
  const [baseline] = Object.keys(ratings[0].baselines).sort();
  const plain = [
    "margin_error",
    "policy_loss",
    "wdl_loss",
    "variety",
    "rate_share",
    "window_games",
  ];
  return {
    ...Object.fromEntries(plain.map((key) => [key, [games, training.map((line) => line[key])]])),
    games_per_s: speed("games"),
    simulations_per_s: speed("simulations"),
    disc_loss: measured("disc_loss"),
    best_move_rate: measured("best_move_rate"),
    value_error: measured("value_error"),
    elo: rated("over_latest"),
    doubling: rated("doubling"),
    baselines: [ratings.map((line) => line.games), ratings.map((line) => line.baselines[baseline])],
  };
}

/**
 * Switches to games, and returns what each plot was given and whether it painted its first line's
 * last point in a colour.
 * @param {Page} page
 */
async function plotted(page) {
  await page.locator("canvas").first().waitFor();
  return page.evaluate(async () => {
    /** @type {uPlot[]} */
    const plots = [];
    /** @type {ProxyHandler<typeof uPlot>} */
    const spy = {
      construct: (Plot, words) => plots[plots.push(Reflect.construct(Plot, words)) - 1],
    };
    Object.assign(window, { uPlot: new Proxy(uPlot, spy) });
    document.querySelectorAll("input[name=axis]")[1].dispatchEvent(new MouseEvent("click"));
    await new Promise(requestAnimationFrame);
    return plots.map((plot) => {
      const [x, y] = ["x", "y"].map((scale, at) =>
        plot.valToPos(plot.data[at].at(-1) ?? 0, scale, true),
      );
      const near = plot.ctx.getImageData(x - 2, y - 2, 5, 5).data;
      const isColored = (/** @type {number} */ at) =>
        at % 4 === 0 && near[at + 3] > 128 && Math.abs(near[at] - near[at + 2]) > 40;
      const figure = plot.root.closest("figure")?.dataset.figure ?? "";
      return {
        figure,
        data: plot.data.map((column) => [...column]),
        painted: [...near.keys()].some(isColored),
      };
    });
  });
}

/** @param {Page} page */
async function assertShowsFirstRun(page) {
  const [plots, numbers] = [await plotted(page), expected("first")];
  assert.deepEqual(plots.map((plot) => plot.figure).sort(), Object.keys(numbers).sort());
  for (const { figure, data, painted } of plots) {
    assert.ok(painted, figure);
    for (const [column, values] of numbers[figure].entries()) {
      const digits = (/** @type {unknown} */ value) => Math.fround(Number(value));
      assert.deepEqual(data[column].map(digits), values.map(digits), figure);
    }
  }

  await page.focus(`${chart("policy_loss")} .plot`);
  const [games, losses] = numbers.policy_loss;
  for (const [index, loss] of losses.entries()) {
    await page.keyboard.press(index === 0 ? "Home" : "ArrowRight");
    await says(page, `${chart("policy_loss")} .place`, ` ${games[index]} games`);
    assert.equal(await page.innerText(`${chart("policy_loss")} b`), Math.fround(loss).toFixed(3));
  }
}

test("the charts show the run's numbers, and the keyboard reads them", async (t) => {
  await assertShowsFirstRun(await rig.open(t, (await rig.serve(["first"])).url));
});

test("a report shows the same, offline and from one file", async (t) => {
  rig.outflank("report", "first", "--out", "report.html");
  const url = pathToFileURL(join(rig.folder, "report.html")).href;
  const page = await rig.open(t, url, { offline: true });
  await assertShowsFirstRun(page);
  const made = Date.parse((await page.getAttribute("time", "datetime")) ?? "");
  assert.ok(Math.abs(made - statSync(join(rig.folder, "report.html")).mtimeMs) < 60_000);
  await says(page, "time", String(new Date(made).getFullYear()));
});

test("runs are overlaid with their differences, and can be hidden", async (t) => {
  const page = await rig.open(t, (await rig.serve(["first", "second"])).url);
  await says(page, ".differences", "replay.lambda");
  const rows = await page.locator(".differences tbody tr").allInnerTexts();
  assert.deepEqual(rows, ["budget.games\t256\t192", "replay.lambda\t0.8\t0.5"]);
  const legend = () => page.locator(`${chart("margin_error")} li`).allTextContents();
  const latest = (/** @type {string} */ run) =>
    `${run} ${expected(run).margin_error[1].at(-1)?.toFixed(2)}`;
  assert.deepEqual(await legend(), [latest("first"), latest("second")]);
  await page.getByRole("checkbox", { name: "Log scale" }).check();
  await page.getByRole("checkbox", { name: "first" }).uncheck();
  assert.deepEqual(await legend(), [latest("second")]);
});

test("a sweep's groups are drawn as means in bands, in the page and in a report", async (t) => {
  const sweep = ["--sweep", "replay.lambda=0,1", "--seed", "1,2", "--games", "256"];
  rig.outflank("train", "smoke", "--run", "sweep", "--set", "rating.interval_games=128", ...sweep);
  rig.outflank("report", "sweep", "--out", "sweep.html");
  const [one, two] = [1, 2].map((seed) => expected(`sweep/replay.lambda=0.0/seed${seed}`));
  const report = pathToFileURL(join(rig.folder, "sweep.html")).href;
  for (const url of [(await rig.serve(["sweep"])).url, report]) {
    const page = await rig.open(t, url);
    const plots = (await plotted(page)).filter(
      ({ figure }) => !["elo", "doubling"].includes(figure),
    );
    assert.equal(plots.length, 12);
    for (const { figure, data } of plots) {
      const [a, b] = [one, two].map((run) => Number(run[figure][1].at(-1)));
      for (const [column, value] of [256, (a + b) / 2, Math.min(a, b), Math.max(a, b)].entries()) {
        assert.ok(Math.abs(Number(data[column].at(-1)) - value) <= 1e-6 * value, figure);
      }
    }
    const legend = () => page.locator(`${chart("disc_loss")} .words`).allTextContents();
    assert.deepEqual(await legend(), ["replay.lambda=0.0 (2 runs)", "replay.lambda=1.0 (2 runs)"]);
    await page.getByRole("checkbox", { name: "lambda=0.0/seed2" }).uncheck();
    assert.deepEqual(await legend(), ["replay.lambda=1.0 (2 runs)"]);
    assert.equal(await page.locator(".runs input:checked").count(), 2);
    await page.getByRole("checkbox", { name: "Mean and range of seeds" }).uncheck();
    assert.equal((await legend()).length, 2);
    await page.getByRole("checkbox", { name: "lambda=0.0/seed2" }).check();
    assert.equal((await legend()).length, 3);
  }
});

test("runs are ranked by the suite, share no Elo chart, and play a match", async (t) => {
  rig.train("frozen", 128, "learning.table_rate=1e-9", "learning.dense_rate=1e-9");
  const page = await rig.open(t, (await rig.serve(["frozen", "first"])).url);
  const { checkpoints, best } = JSON.parse(rig.read("first/status.json"));
  await says(page, '[data-column="Disc loss"]', `${checkpoints[best].disc_loss.toFixed(2)} ±`);
  assert.deepEqual(await page.locator(".runs .words").allTextContents(), ["first", "frozen"]);

  const drawn = (/** @type {string} */ figure) =>
    page.locator(`${chart(figure)} .words`).allTextContents();
  assert.deepEqual(
    [await drawn("disc_loss"), await drawn("elo")],
    [["frozen", "first"], ["frozen"]],
  );
  await page.getByLabel("The run whose Elo is shown").selectOption("first");
  assert.deepEqual(await drawn("elo"), ["first"]);

  await page.getByRole("button", { name: "Play a match" }).click();
  await says(page, ".duel p", /^first@\d is stronger than frozen@\d\. .*\+\d+ (± \d+ )?Elo\.$/);
  await page.getByLabel("First run").selectOption("first");
  await page.getByRole("button", { name: "Play a match" }).click();
  await says(page, ".duel p", "two different runs");
  await page.getByLabel("First checkpoint").selectOption("0");
  await page.getByRole("button", { name: "Play a match" }).click();
  await says(page, ".duel p", /^first@\d is stronger than first@0\./);
});

test("a match names the stronger side or says that it is too close, in no infinite Elo", async (t) => {
  const page = await rig.open(t, (await rig.serve(["first"])).url);
  for (const [result, words] of /** @type {[object, RegExp][]} */ ([
    [
      { wins: 0, losses: 400, elo: null, elo_low: null, elo_high: -700 },
      /^builtin@1 is stronger than first@\d. builtin@1 won all 400 games, .*: at least \+700 Elo.$/,
    ],
    [{ wins: 1, losses: 399, elo: -920, elo_low: -5135, elo_high: -508 }, /: at least \+508 Elo.$/],
    [{ wins: 205, losses: 195, elo: 9, elo_low: -25, elo_high: 43 }, /too close.*\+9 ± 34 Elo.$/],
  ])) {
    const json = { simulations: 100, draws: 0, ...result };
    await page.route("**/match", (route) => route.fulfill({ json }), { times: 1 });
    await page.getByRole("button", { name: "Play a match" }).click();
    await says(page, ".duel p", words);
  }
});

test("the page follows a run that grows, keeps its zoom, and outlives its server", async (t) => {
  cpSync(join(rig.folder, "first"), join(rig.folder, "growing"), { recursive: true });
  const { url, server } = await rig.serve(["growing"]);
  const page = await rig.open(t, url);
  await page.getByRole("radio", { name: "By games" }).check();
  /** @param {string} figure */
  const end = async (figure) => {
    await page.press(`${chart(figure)} .plot`, "End");
    return (await page.innerText(`${chart(figure)} .place`)).split(" · ")[1];
  };
  const plot = page.locator(`${chart("margin_error")} .u-over`);
  await plot.scrollIntoViewIfNeeded();
  const { x, y, width } = (await plot.boundingBox()) ?? assert.fail("there is no plot");
  await page.mouse.move(x + 0.1 * width, y + 20);
  await page.mouse.down();
  await page.mouse.move(x + 0.6 * width, y + 20, { steps: 4 });
  await page.mouse.up();

  await page.mouse.move(0, 0);
  assert.equal(await end("variety"), "256 games");
  rig.train("growing", 384);
  await says(
    page,
    `${chart("wdl_loss")} b`,
    `${expected("growing").wdl_loss[1].at(-1)?.toFixed(3)}`,
  );
  await says(page, "[data-column=Games]", "384");
  await says(page, `${chart("variety")} .place`, "256 games");
  assert.deepEqual([await end("wdl_loss"), await end("margin_error")], ["384 games", "128 games"]);
  // Two clicks that are sent to Firefox make no double click.
  await plot.dispatchEvent("dblclick");
  assert.equal(await end("margin_error"), "384 games");

  server.kill();
  await once(server, "exit");
  await says(page, "#connection", "the server does not answer");
  await rig.serve(["growing"], new URL(url).port);
  await page.locator("#connection:empty").waitFor({ state: "attached" });
});

test("names stay text, in the page and in a report", async (t) => {
  const names = ["</script><!--<script>/run", `<img src=x onerror="throw 1">$&{runs}/run`].map(
    (name) => `x${name}`,
  );
  for (const name of names) {
    cpSync(join(rig.folder, "second"), join(rig.folder, name), { recursive: true });
  }
  rig.outflank("report", ...names, "--out", "names.html");
  for (const url of [
    (await rig.serve(names)).url,
    pathToFileURL(join(rig.folder, "names.html")).href,
  ]) {
    const page = await rig.open(t, url);
    await says(page, ".differences", "the same settings");
    assert.deepEqual(await page.locator(".runs .words").allTextContents(), names);
    const legend = page.locator(`${chart("disc_loss")} .words`);
    assert.deepEqual(
      await legend.evaluateAll((all) => all.map((name) => name.getAttribute("title"))),
      names,
    );
    assert.equal(await page.locator("img").count(), 0);
  }
});
