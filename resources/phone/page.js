// The page as a whole: what is showing, and what each tap does.

import { h, render } from "./dom.js";
import { Link, post } from "./link.js";
import { choices, Draft, targets } from "./offer.js";
import { Outbox } from "./outbox.js";
import { plainSuits } from "./pieces.js";
import { header, seatList, sheet, tabs } from "./seats.js";
import { heading, table } from "./stage.js";

const TROUBLE = {
  connecting: "Connecting…",
  stale: "Out of touch. What you see may be old. Reconnecting…",
  full: "Too many phones are connected. Trying again…",
  dead: "This link no longer works. Scan the GM's code again.",
};
// The second half of a double tap must not answer the next question.
const SETTLING_MS = 300;

const link = new Link(heard, tell);
const outbox = new Outbox(draw, tell);
const drafts = new Map();
// `panel` is "table", "sheet" or "seats".
const showing = { panel: link.tokens.length ? "table" : "seats", token: null, message: "", awaited: [], spoken: [], tapped: 0 };

function show(changes) {
  Object.assign(showing, changes);
  draw();
}

function tell(message) {
  show({ message });
}

async function request(path, body) {
  try {
    const answer = await post(path, body);
    showing.message = answer.error || "";
    return answer;
  } catch {
    showing.message = "The GM's computer did not answer. Try again.";
    return {};
  } finally {
    draw();
  }
}

async function sit(name) {
  if (showing.sitting) return;
  showing.sitting = true;
  const { seat } = await request("sit", { name });
  showing.sitting = false;
  if (!seat) return;
  link.setTokens([...link.tokens, seat]);
  show({ panel: "table", token: seat });
}

function leave(token) {
  // First, so that the stream's end is not taken for the GM's doing.
  link.setTokens(link.tokens.filter((each) => each !== token));
  show({ panel: "seats" });
  request("leave", { seat: token });
}

function draftFor(seat) {
  const stamp = `${seat.moment} ${seat.offer.awaited} ${seat.offer.status}`;
  let draft = drafts.get(seat.token);
  if (draft?.stamp !== stamp) {
    const settled = draft?.seat.moment === seat.moment ? 0 : showing.tapped + SETTLING_MS;
    const send = (line) => {
      if (Date.now() < settled) return;
      Object.assign(showing, { message: "", tapped: Date.now() });
      outbox.add(seat.token, line, seat.moment);
    };
    drafts.set(seat.token, (draft = Object.assign(new Draft(seat, draw, send), { stamp })));
  }
  return Object.assign(draft, { seat });
}

const currentSeat = () => link.seats.find((seat) => seat.token === showing.token) || link.seats[0];

function heard() {
  if (link.health === "live") outbox.stillConnected();
  const awaited = link.seats.filter((seat) => seat.offer?.awaited);
  const marks = awaited.map((seat) => seat.token + seat.moment);
  if (marks.some((mark) => !showing.awaited.includes(mark))) {
    // An old refusal must not cover a new turn. After a gap it is about a tap made in the gap, and is news.
    if (showing.live) showing.message = "";
    if (showing.panel === "sheet") showing.panel = "table";
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  }
  if (marks.join() !== showing.awaited.join() && awaited.length && !currentSeat().offer?.awaited) showing.token = awaited[0].token;
  Object.assign(showing, { awaited: marks, live: link.health === "live" });
  draw();
}

// A screen reader is told only what is new.
function speak(view, seat) {
  const offer = seat?.offer;
  const parts = view ? [view.stage.heading, view.stage.banner, ...view.result, view.ending, offer?.title || view.question, offer?.status] : [];
  const news = parts.filter((part) => part && !showing.spoken.includes(part));
  showing.spoken = parts;
  if (news.length) document.getElementById("spoken").textContent = news.join(". ");
  document.title = [offer?.awaited && offer.title, view && heading(view), "Fracas"].filter(Boolean).slice(0, 2).join(" – ");
}

const action = (words, onclick, kind = "button") => h(kind, { key: words, type: "button", onclick }, words);
const atRest = (title, words) => h("div.rest", null, h("img", { src: "icon.svg", alt: "" }), h("h2.title", null, title), h("p.aside", null, words));

function seatedParts(state, seat) {
  if (showing.panel === "sheet") {
    const buttons = [action("Take another seat", () => show({ panel: "seats" })), action("Leave this seat", () => leave(seat.token))];
    return { main: sheet(seat), foot: [h("div.buttons", null, buttons), action("Back to the table", () => show({ panel: "table" }), "button.primary")] };
  }
  if (state.paused) return { main: table(state.view), foot: [h("p.status", null, "The GM has paused the phones.")] };
  if (!seat.offer) return { main: table(state.view), foot: [] };
  const { offer } = seat;
  const draft = draftFor(seat);
  const sending = outbox.linesOf(seat.token);
  const onTop = offer.awaited && offer.choices.some((each) => each.targets.length);
  const status = offer.status && h("p.status", null, plainSuits(offer.status));
  return {
    call: onTop && h("h2.call", null, plainSuits(offer.title)),
    main: draft.choice?.targets.length ? targets(draft, state.view) : table(state.view, offer.title === state.view.question),
    scene: draft.choice?.targets.length ? draft.picked : "table",
    awaited: offer.awaited && !onTop,
    foot: [
      !onTop && offer.title && h("h2.title", null, offer.title),
      offer.hint && h("p.aside.hint", null, offer.hint),
      offer.choices.length > 0 && choices(draft, sending),
      h("div.standing", null, status),
    ],
  };
}

function parts(state, seat) {
  if (link.health === "dead") return { main: atRest("This link has ended", "The GM has made a new one."), foot: [] };
  if (!state) return { main: atRest("Fracas", "Looking for the GM's computer."), foot: [] };
  const main = state.view ? table(state.view) : atRest(state.curtain ? "The curtain is drawn" : "Fracas", "The GM will be with you shortly.");
  if (showing.panel === "seats" && (state.view || state.seats.length)) {
    return { main, foot: [seatList(state, sit), action(seat ? "Back to the table" : "Just watch", () => show({ panel: "table" }))] };
  }
  if (seat) return seatedParts(state, seat);
  const absent = link.served.length > 0 && state.view && h("p.status", null, "Your character is not in this scene.");
  const free = state.view && state.seats.some((each) => !each.taken);
  return { main, foot: [absent, free && action("Take a seat", () => show({ panel: "seats" }), "button.quiet")] };
}

function draw() {
  const state = link.health === "dead" ? null : link.state;
  const seat = state && currentSeat();
  const { call, main, foot, scene, awaited } = parts(state, seat);
  const toggleSheet = () => show({ panel: showing.panel === "sheet" ? "table" : "sheet" });
  const backdrop = state?.view?.backdrop_hash;
  const message = link.health !== "dead" && showing.message;
  const refusal = message && h("button.refusal", { type: "button", onclick: () => tell("") }, plainSuits(message));
  const waiting = seat && outbox.linesOf(seat.token).length > 0;
  const slow = waiting && h("p.status.slow", null, link.health === "live" ? "Sent. Waiting for the GM…" : "Your tap will be sent.");
  const page = h(
    "div.page",
    { class: [link.health, !seat && "watching"].filter(Boolean).join(" ") },
    backdrop && h("img.backdrop", { key: backdrop, src: `image/${backdrop}`, alt: "" }),
    h("div.trouble", { role: "alert" }, TROUBLE[link.health]),
    h(
      "header",
      null,
      h("h1.unseen", null, "Fracas"),
      seat && header(seat, state.view, showing.panel === "sheet", toggleSheet),
      seat && tabs(link.seats, seat, (chosen) => show({ token: chosen.token })),
      call,
    ),
    h("main", { key: `${showing.panel} ${scene || "table"}`, tabindex: 0, "aria-label": "The table" }, main),
    h("div.refusals", { role: "alert" }, refusal || slow),
    h("footer", { "aria-label": "Your choices", class: awaited ? "awaited" : null }, foot),
  );
  render(document.getElementById("page"), [page]);
  speak(state?.view, seat);
}

draw();
link.connect();
outbox.flush();
