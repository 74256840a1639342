// Starts the live page: switches between its views, and keeps them up to date.

import { readAddress, takeAddress } from "./address.js";
import { fetchRuns } from "./api.js";
import { Dashboard } from "./dashboard.js";
import { find, setText } from "./dom.js";
import { Duel } from "./duel.js";
import { GameBrowser } from "./game-browser.js";
import { Play } from "./play.js";

const POLL_MS = 2000;

const duel = new Duel();
/** @type {Record<string, { show(all: LiveOverviews): void, visit?(address: import("./address.js").Address): void }>} */
const views = {
  charts: new Dashboard(find("charts-view", HTMLElement), [duel.element]),
  games: new GameBrowser(),
  play: new Play(),
};

/** @type {LiveOverviews | undefined} */
let overviews;

function show() {
  if (!overviews) return;
  const address = readAddress();
  // Without a run there are no charts and no games, but there is the built-in model.
  const hasRuns = overviews.runs.length > 0;
  if (!hasRuns && address.view !== "play") return location.replace("#play");
  document.querySelector("nav")?.toggleAttribute("hidden", !hasRuns);
  const current = Object.hasOwn(views, address.view) ? address.view : "charts";
  for (const name of Object.keys(views)) {
    find(`${name}-view`, HTMLElement).hidden = name !== current;
    const link = document.querySelector(`nav a[href="#${name}"]`);
    link?.setAttribute("aria-current", name === current ? "page" : "false");
  }
  views[current].show(overviews);
  if (takeAddress()) views[current].visit?.(address);
}

async function update() {
  const connection = find("connection", HTMLElement);
  try {
    overviews = await fetchRuns();
  } catch (error) {
    setText(connection, `Not up to date: ${error}. Trying again.`);
    return;
  }
  setText(connection, "");
  document.title = [...overviews.runs.map((run) => run.name), "Outflank"].join(" · ");
  duel.show(overviews);
  show();
}

async function poll() {
  try {
    if (!document.hidden || !overviews) await update();
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

addEventListener("hashchange", show);
poll();
