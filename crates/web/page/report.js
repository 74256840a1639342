// Starts a report, whose runs are in the file.

import { Dashboard } from "./dashboard.js";
import { find, setText } from "./dom.js";
import { dateAndTime } from "./format.js";

/** @type {Run[]} */
const runs = JSON.parse(find("runs", HTMLScriptElement).text);
/** @type {Group[]} */
const groups = JSON.parse(find("groups", HTMLScriptElement).text);
const made = find("made", HTMLTimeElement);
const now = Number(made.dataset.seconds);
made.dateTime = new Date(1000 * now).toISOString();
setText(made, dateAndTime(1000 * now));
document.title = `${runs.map((run) => run.name).join(", ")} · Outflank report`;
new Dashboard(find("charts-view", HTMLElement)).show({ runs, groups, now });
