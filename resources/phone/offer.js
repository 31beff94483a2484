// A seat's choices: the buttons under the thumb, and the list of targets above them.

import { h } from "./dom.js";
import { health, person, plainSuits, playingCard } from "./pieces.js";
import { everyone, lastResult } from "./stage.js";

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const idOf = (choice) => `${choice.label}\n${choice.line}`;

// What the player has picked or typed for one offer, and not yet sent.
export class Draft {
  constructor(seat, changed, send) {
    Object.assign(this, { seat, changed, send, more: false, picked: null, targets: [], values: {} });
    const first = seat.offer.choices[0];
    if (seat.offer.awaited && first && !first.at_once) this.start(first);
  }

  get offer() {
    return this.seat.offer;
  }

  get choice() {
    return this.offer.choices.find((each) => idOf(each) === this.picked);
  }

  get aimedAt() {
    return this.choice.targets.filter((each) => this.targets.includes(each.word));
  }

  start(choice) {
    this.picked = choice && idOf(choice);
    this.targets = choice ? choice.targets.slice(0, 1).map((each) => each.word) : [];
    this.values = {};
    this.more = false;
  }

  tap(choice) {
    this.start(choice?.at_once ? null : choice);
    if (choice?.at_once) this.send(choice.line);
    this.changed();
  }

  aim(target) {
    const others = this.choice.several ? this.targets.filter((word) => word !== target.word) : [];
    this.targets = this.choice.several && this.targets.includes(target.word) ? others : [...others, target.word];
    this.changed();
  }

  valueOf(blank) {
    return this.values[blank.label] ?? (blank.options ? blank.options[0][0] : "");
  }

  confirm() {
    const { choice } = this;
    const words = [choice.line];
    if (choice.targets.length) words.push(`${choice.target_key}=${this.aimedAt.map((each) => each.word).join(",")}`);
    for (const blank of choice.blanks) {
      const value = this.valueOf(blank).trim();
      if (value) words.push(blank.key ? `${blank.key}=${quoted(value)}` : value);
    }
    this.send(words.join(" "));
  }
}

function blankBox(draft, blank) {
  const keep = (value) => (draft.values[blank.label] = value);
  const key = `${draft.picked} ${blank.label}`;
  if (blank.options) {
    const option = ([value, words]) => {
      const onclick = () => {
        keep(value);
        draft.changed();
      };
      return h("button.option", { key: value, type: "button", "aria-pressed": draft.valueOf(blank) === value, onclick }, plainSuits(words));
    };
    const label = h("span", { "aria-hidden": "true", class: blank.key ? null : "unseen" }, blank.label);
    return h("div.blank", { key, role: "group", "aria-label": blank.label }, label, h("div.options", null, blank.options.map(option)));
  }
  const box = h("input", {
    name: blank.label,
    type: "text",
    inputmode: blank.kind === "number" ? "numeric" : null,
    enterkeyhint: "send",
    autocomplete: "off",
    maxlength: 200,
    placeholder: /^\d/.test(blank.example) ? `such as ${blank.example}` : blank.example,
    required: blank.optional ? null : "",
    value: draft.valueOf(blank),
    oninput: (event) => keep(event.target.value),
  });
  return h("label.blank", { key }, h("span", null, blank.label), box);
}

function confirmation(draft) {
  const { choice, seat } = draft;
  const names = draft.aimedAt.map((each) => (each.monogram === seat.portrait.monogram ? "yourself" : each.name));
  const unaimed = choice.targets.length > 0 && !names.length;
  const whom = names.length > 2 ? `${names.length} targets` : names.join(" and ");
  const joint = choice.several || choice.blanks.length ? ": " : " ";
  const words = unaimed ? "Tap a target" : whom ? choice.label + joint + whom : choice.label;
  return [
    !choice.targets.length && choice.caption && h("p.aside", null, choice.caption),
    choice.blanks.map((blank) => blankBox(draft, blank)),
    h("button.primary", { key: draft.picked, type: "submit", disabled: unaimed ? "" : null }, words),
  ];
}

export function choices(draft, sending) {
  const { offer, choice: current } = draft;
  const attributes = (choice) => ({
    key: idOf(choice),
    type: "button",
    class: sending.includes(choice.line) ? "sending" : null,
    "aria-pressed": choice.chosen || (choice.look === "card" ? false : null),
    onclick: () => draft.tap(choice),
  });
  const ofLook = (look) => offer.choices.filter((each) => each.look === look && each !== current);
  const button = (choice) => h("button", attributes(choice), choice.label);
  const group = (selector, items) => items.length > 0 && h(selector, null, items);
  const toggle = () => {
    draft.more = !draft.more;
    draft.changed();
  };
  const [cards, rare] = [ofLook("card"), ofLook("rare")];
  const more = rare.length > 1 && h("button.more", { type: "button", "aria-expanded": draft.more, onclick: toggle }, draft.more ? "Back" : "More");
  const onsubmit = (event) => {
    event.preventDefault();
    if (draft.choice) draft.confirm();
  };
  return h(
    "form",
    { onsubmit },
    group(cards.length > 4 ? "div.hand.many" : "div.hand", cards.map((each) => playingCard("button.card", each.label, attributes(each)))),
    group("div.keys", ofLook("key").map(button)),
    more && draft.more && group("div.buttons.rare", rare.map(button)),
    group("div.buttons", [...ofLook("button").map(button), ...(more ? [more] : [])]),
    current && !draft.more && confirmation(draft),
    !more && rare.map((each) => h("button.quiet", attributes(each), each.label)),
  );
}

export function targets(draft, view) {
  const { choice } = draft;
  const shown = new Map(everyone(view).map((who) => [who.monogram, who]));
  const target = (each) => {
    const who = { ...shown.get(each.monogram), ...each, resources: [] };
    const attributes = { type: "button", "aria-pressed": draft.targets.includes(each.word), onclick: () => draft.aim(each) };
    return h("li", { key: each.word }, h("button.row", attributes, person(who, health(who.health))));
  };
  return [
    h(
      "div.caption",
      null,
      h("h2.label", null, h("span", null, view.stage.heading), h("span", null, choice.caption || choice.label)),
      h("button.quiet", { type: "button", onclick: () => draft.tap(null) }, "See the table"),
    ),
    h("ul.rows.targets", { key: draft.picked, "aria-label": "Targets" }, choice.targets.map(target)),
    lastResult(view),
  ];
}
