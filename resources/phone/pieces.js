// The small parts that the table, the targets and the seat all show.

import { h } from "./dom.js";

const SUITS = { C: ["♣", "Clubs"], D: ["♦", "Diamonds"], H: ["♥", "Hearts"], S: ["♠", "Spades"] };
const RANKS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const TEAM_COLORS = 6;
// Keeps a phone from drawing a suit as an emoji.
const AS_TEXT = "\ufe0e";

export const teamClass = (color) => `team-${color % TEAM_COLORS}`;
export const plainSuits = (text) => text.replace(/[♣♦♥♠]/g, `$&${AS_TEXT}`);

function readCard(card) {
  const suit = SUITS[card.slice(-1)];
  const rank = suit ? card.slice(0, -1) : card;
  const words = (RANKS[rank] || rank) + (suit ? ` of ${suit[1]}` : "");
  return { rank, sign: suit ? suit[0] + AS_TEXT : "", words, red: /[DH]$/.test(card) };
}

export function playingCard(selector, card, attributes = { role: "img" }) {
  const { rank, sign, words, red } = readCard(card);
  const all = { ...attributes, "aria-label": words, class: [red && "red", attributes.class].filter(Boolean).join(" ") };
  return h(selector, all, h("span", null, rank), sign && h("span", null, sign));
}

export function avatar(who, token) {
  const hue = [...who.monogram].reduce((sum, letter) => sum * 31 + letter.codePointAt(0), 7) % 360;
  const source = who.image_hash && `image/${who.image_hash}${token ? `?seat=${token}` : ""}`;
  const hide = (event) => (event.target.hidden = true);
  const picture = source && h("img", { key: source, src: source, alt: "", onerror: hide });
  return h("span.avatar", { "aria-hidden": "true", class: teamClass(who.color), "--hue": hue }, who.monogram, picture);
}

export function health(shown) {
  if (!shown) return null;
  const part = shown.fraction;
  const label = shown.text ? { "aria-hidden": "true" } : { role: "img", "aria-label": `${Math.round(100 * part)}% health` };
  const tone = part > 0.5 ? "good" : part > 0.25 ? "warn" : "bad";
  const bar = part !== null && h("span.bar", { ...label, class: tone, "--part": part });
  return h("span.health", null, bar, shown.text);
}

export const chip = (text, tone = "plain") => h("span.chip", { class: tone }, text);

export function chipsOf(who) {
  const status = who.status && who.status !== "up" && chip(who.status[0].toUpperCase() + who.status.slice(1), "bad");
  return [status, ...(who.chips || []).map((each) => chip(each.label, each.tone))].filter(Boolean);
}

// What goes into a row: the picture, the name with all that is known, and `ending` on the far side.
export function person(who, ending, name = who.name) {
  const notes = [who.note, ...(who.resources || [])].filter(Boolean).join(" · ");
  const chips = chipsOf(who);
  return [
    avatar(who),
    h(
      "span.about",
      null,
      h("span.line", null, h("span.name", { class: teamClass(who.color) }, name), h("span.ending", null, ending)),
      (notes || chips.length > 0) && h("span.notes", null, chips, notes && h("span", null, notes)),
    ),
  ];
}
