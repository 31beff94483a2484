// The connection to the GM's computer: this phone's seats, and the one stream that serves them all.

// The server sends a heartbeat every 10 seconds.
const SILENCE_MS = 25000;
const CONNECTING_MS = 5000;
const RETRY_MS = 1000;

export function recall(name) {
  try {
    const kept = JSON.parse(localStorage.getItem(`${location.pathname} ${name}`));
    return Array.isArray(kept) ? kept : [];
  } catch {
    return [];
  }
}

export function remember(name, list) {
  try {
    localStorage.setItem(`${location.pathname} ${name}`, JSON.stringify(list));
  } catch {
    // Storage is switched off, so this lasts until the page is closed.
  }
}

export async function post(path, body, patience = 2 * CONNECTING_MS) {
  const request = new AbortController();
  const timer = setTimeout(() => request.abort(), patience);
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: request.signal });
    return { status: response.status, ...(await response.json()) };
  } finally {
    clearTimeout(timer);
  }
}

const query = (tokens) => tokens.map((token) => `seat=${token}`).join("&");

export class Link {
  // `health` is "connecting", "live", "stale", "full" or "dead".
  constructor(changed, tell) {
    Object.assign(this, { changed, tell, tokens: recall("seats"), state: null, served: [], health: "connecting" });
    // A phone that slept loses its stream without an error.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("online", () => this.connect());
    addEventListener("offline", () => this.setHealth("stale"));
    addEventListener("pageshow", (event) => event.persisted && this.connect());
    addEventListener("storage", (event) => event.key?.endsWith(" seats") && this.setTokens(recall("seats")));
  }

  // The seats whose characters are in this scene.
  get seats() {
    const pages = this.state ? this.state.yours : [];
    return pages.map((page, place) => page && { ...page, token: this.served[place] }).filter(Boolean);
  }

  setTokens(tokens) {
    this.tokens = tokens;
    remember("seats", tokens);
    this.connect();
  }

  setHealth(health) {
    this.health = health;
    this.changed();
  }

  async connect() {
    this.attempt?.abort();
    clearTimeout(this.retry);
    const attempt = (this.attempt = new AbortController());
    const tokens = this.tokens;
    let watchdog;
    const expectNews = (within) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), within);
    };
    // Until the first event comes, what is on the page may be old.
    const doubt = setTimeout(() => this.attempt === attempt && this.health === "live" && this.setHealth("stale"), 800);
    let health = "stale";
    let wait = RETRY_MS;
    try {
      expectNews(CONNECTING_MS);
      const response = await fetch(`events?${query(tokens)}`, { signal: attempt.signal, cache: "no-store" });
      if (response.status === 403) return await this.dropLostSeats();
      if (response.ok) {
        await this.read(response.body.getReader(), tokens, () => {
          clearTimeout(doubt);
          expectNews(SILENCE_MS);
        });
        wait = 100;
      } else {
        health = { 404: "dead", 503: "full" }[response.status] || "stale";
        wait = 5 * RETRY_MS;
      }
    } catch {
      // The network has gone, or a newer attempt has taken over.
    } finally {
      clearTimeout(doubt);
      clearTimeout(watchdog);
    }
    if (this.attempt !== attempt) return;
    this.setHealth(health);
    this.retry = setTimeout(() => this.connect(), wait);
  }

  async read(reader, tokens, heard) {
    const decoder = new TextDecoder();
    let rest = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      heard();
      const lines = (rest + decoder.decode(part.value, { stream: true })).split("\n");
      rest = lines.pop();
      const latest = lines.filter((line) => line.startsWith("data: ")).pop();
      if (latest) Object.assign(this, { state: JSON.parse(latest.slice(6)), served: tokens });
      if (this.state) this.setHealth("live");
    }
  }

  async dropLostSeats() {
    const tokens = this.tokens;
    const answers = await Promise.all(tokens.map((token) => fetch(`view?${query([token])}`)));
    const lost = tokens.filter((_, place) => answers[place].status === 403);
    if (this.tokens.some((token) => lost.includes(token))) this.tell("The GM has freed your seat.");
    this.setTokens(this.tokens.filter((token) => !lost.includes(token)));
  }
}
