// The player screen's content, laid out for a phone.

import { h } from "./dom.js";
import { chip, health, person, plainSuits, playingCard, teamClass } from "./pieces.js";

const MARKS = { now: "Now", next: "Next", done: "Done", winner: "Winner" };

export const everyone = (view) => view.stage.bands.flatMap((band) => band.portraits);

function cardOf(who, stage) {
  if (who.card === "face-down") return h("span.word", null, "card set");
  if (who.card === "empty") return h("span.word", null, stage.by_teams ? "choosing" : "empty hand");
  return who.card && playingCard("span.small-card", who.card);
}

function row(who, stage) {
  const done = who.done && stage.layout === "order" && h("span.word", null, "acted");
  const faded = who.status !== "up" && "faded";
  return h("li.row", { key: who.monogram, class: faded }, person(who, [health(who.health), done, cardOf(who, stage)]));
}

function teamsOf(view) {
  const teams = new Map();
  for (const band of view.stage.bands) {
    for (const who of band.portraits) {
      if (!teams.has(who.team)) teams.set(who.team, { label: who.team, note: band.note, portraits: [] });
      teams.get(who.team).portraits.push(who);
    }
  }
  return [...teams.values()];
}

// Whoever acts now comes first, and those who are done last.
function inTurn(bands) {
  const rank = (band) => ({ now: 0, next: 1, done: 3 })[band.mark] ?? 2;
  return [...bands].sort((one, other) => rank(one) - rank(other));
}

function section(band, stage, place) {
  const side = stage.layout === "sides" && `${band.portraits[0].name}'s side`;
  const words = [side, band.label].filter(Boolean).join(" · ");
  const mark = band.mark && chip(MARKS[band.mark], band.mark === "now" || band.mark === "winner" ? "lit" : "plain");
  const note = band.note && (stage.layout === "sides" ? `Total ${band.note}` : band.note);
  return h(
    "section.band",
    { key: place, class: band.mark },
    (words || mark || note) && h("h3.label", null, mark, words, note && h("span.goal", null, note)),
    h("ul.rows", null, band.portraits.map((who) => row(who, stage))),
  );
}

export function heading(view) {
  const choosing = view.stage.by_teams ? everyone(view).filter((who) => who.card) : [];
  const set = choosing.filter((who) => who.card === "face-down").length;
  const progress = choosing.length && `${set} of ${choosing.length} have set a card`;
  return [view.stage.heading, progress || view.title].filter(Boolean).join(" · ");
}

function resultLine(line) {
  const die = (each) =>
    h("span.die", { role: "img", "aria-label": `d${each.sides}: ${each.value}`, class: teamClass(each.color) }, `${each.value}`);
  const span = (each) => (each.color === null ? plainSuits(each.text) : h("b", { class: teamClass(each.color) }, each.text));
  const card = line.card && playingCard("span.small-card", line.card);
  // In "Thug beats Ann", her die at the front would pass for his.
  const [first, ...others] = line.spans.filter((each) => each.color !== null);
  const roller = (each) => (each.color === first?.color ? undefined : others.find((name) => name.color === each.color));
  const diceOf = (name) => line.dice.filter((each) => roller(each) === name).map(die);
  return h("li", null, card, diceOf(undefined), h("span", null, line.spans.flatMap((each) => [...diceOf(each), span(each)])));
}

export function lastResult(view) {
  return view.lines.length > 0 && h("ul.result", { "aria-label": "What just happened" }, view.lines.map(resultLine));
}

export function table(view, askedHere) {
  const { stage } = view;
  const bands = stage.by_teams ? teamsOf(view) : stage.layout === "sides" ? stage.bands : inTurn(stage.bands);
  const banner = view.ending || stage.banner;
  return [
    h("h2.label", null, heading(view)),
    banner && h("p.banner", { class: (view.ending || stage.decided || stage.layout === "sides") && "large" }, banner),
    stage.saying && h("p.banner", { key: "saying" }, `“${stage.saying}”`),
    view.question && !askedHere && h("p.banner", null, view.question),
    lastResult(view),
    h("div.bands", null, bands.map((band, place) => section(band, stage, place))),
  ];
}
