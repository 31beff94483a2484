// Taps on their way to the GM. Each keeps its id through every retry and reload, so the server acts on it only once.

import { post, recall, remember } from "./link.js";

const RETRY_MS = 1000;
// After this long, a tap that has not arrived would come as a surprise.
const GIVE_UP_MS = 120000;
// A request can hang on a connection that died in the phone's sleep.
const RESEND_MS = 15000;

const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
// An answer must be able to overtake an act that waits for it.
const laneOf = (tap) => `${tap.seat} ${tap.line.startsWith("answer ")}`;

export class Outbox {
  constructor(changed, tell) {
    Object.assign(this, { changed, tell, taps: recall("taps"), busy: new Set() });
  }

  linesOf(seat) {
    return this.taps.filter((tap) => tap.seat === seat).map((tap) => tap.line);
  }

  add(seat, line, moment) {
    if (this.linesOf(seat).pop() === line) return;
    this.keep([...this.taps, { seat, line, moment, id: newId(), alive: Date.now() }]);
  }

  keep(taps) {
    this.taps = taps;
    remember("taps", taps);
    this.changed();
    this.flush();
  }

  flush() {
    for (const tap of this.taps) {
      if (!this.busy.has(laneOf(tap))) this.send(tap);
    }
  }

  async send(tap) {
    this.busy.add(laneOf(tap));
    const error = await this.deliver(tap);
    this.busy.delete(laneOf(tap));
    if (error) this.tell(error);
    this.keep(this.taps.filter((each) => each !== tap));
  }

  async deliver(tap) {
    const { seat, line, moment, id } = tap;
    while (Date.now() - tap.alive < GIVE_UP_MS) {
      try {
        const answer = await post("act", { seat, line, moment, id }, RESEND_MS);
        if (answer.status !== 429) return answer.error;
      } catch {
        // No answer came, so it is sent again.
      }
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    return "Your last tap got no answer, so look whether it happened.";
  }

  // The stream is alive, so a tap without an answer is only waiting for the GM.
  stillConnected() {
    for (const tap of this.taps) {
      if (Date.now() - tap.alive < GIVE_UP_MS) tap.alive = Date.now();
    }
  }
}
