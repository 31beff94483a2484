// Taking a seat, the head of the page, and one's own sheet.

import { h } from "./dom.js";
import { avatar, chip, chipsOf, health, plainSuits } from "./pieces.js";
import { everyone } from "./stage.js";

const shownAs = (seat, view) => everyone(view).find((who) => who.monogram === seat.portrait.monogram) || seat.portrait;

export function header(seat, view, open, toggle) {
  const who = shownAs(seat, view);
  return h(
    "button.me",
    { type: "button", "aria-expanded": open, onclick: toggle },
    avatar(who, seat.token),
    h("span.about", null, h("span.my-name", null, seat.name), health(who.health)),
    h("span.mine", null, who.resources.map((text) => chip(text)), chipsOf(who), h("span.link", null, open ? "Close" : "Sheet")),
  );
}

export function tabs(seats, current, choose) {
  const tab = (seat) => {
    const attributes = { key: seat.token, type: "button", "aria-pressed": seat.token === current.token, onclick: () => choose(seat) };
    return h("button.option", attributes, seat.name, seat.offer?.awaited && chip("Turn", "lit"));
  };
  return seats.length > 1 && h("nav.options", { "aria-label": "Your characters" }, seats.map(tab));
}

export function sheet(seat) {
  const fact = ([label, words]) => h("div", { key: label }, h("dt", null, label), h("dd", null, plainSuits(words)));
  const blank = h("p.aside", null, "The GM has written nothing on it.");
  return [h("h2.label", null, "Your sheet"), seat.facts.length ? h("dl.sheet", null, seat.facts.map(fact)) : blank];
}

export function seatList(state, sit) {
  const shown = new Map((state.view ? everyone(state.view) : []).map((who) => [who.name, who]));
  const seat = ({ name, taken }) => {
    const attributes = { type: "button", disabled: taken || state.locked ? "" : null, onclick: () => sit(name) };
    const line = h("span.line", null, h("span.name", null, name), taken && h("span.ending", null, "taken"));
    return h("li", { key: name }, h("button.row", attributes, shown.has(name) && avatar(shown.get(name)), h("span.about", null, line)));
  };
  const note = state.locked ? "The GM has locked the seats." : !state.seats.length && "There are no characters to take yet.";
  return [h("h2.title", null, "Tap your character"), note && h("p.aside", null, note), h("ul.rows.seats", null, state.seats.map(seat))];
}
