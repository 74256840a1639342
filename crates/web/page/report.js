// Starts a report, whose runs are in the file.

import { Dashboard } from "./dashboard.js";
import { find } from "./dom.js";

/** @type {Run[]} */
const runs = JSON.parse(find("runs", HTMLScriptElement).text);
document.title = `${runs.map((run) => run.name).join(", ")} · Outflank report`;
new Dashboard(find("charts-view", HTMLElement), { live: false }).show(runs);
