// Keeps the page up to date. The server has drawn it whole, so it also works without this.
"use strict";

const RETRY_MS = 2000;
// The server sends a sign of life every 10 seconds.
const SILENCE_MS = 25000;
const SMALLEST_PERCENT = 60;

const live = document.getElementById("live");
const touch = document.getElementById("touch");
let source;
let timer;

// Only the parts that differ are replaced, so that the focus and a screen reader keep their place.
function show(html) {
  const fresh = document.createElement("template");
  fresh.innerHTML = html;
  for (const part of fresh.content.querySelectorAll("[data-part]")) {
    const old = document.getElementById(part.id);
    if (!old) {
      location.reload(); // The tracker was upgraded meanwhile.
    } else if (!old.isEqualNode(part)) {
      const focused = old.contains(document.activeElement) && document.activeElement.href;
      old.replaceWith(part);
      [...part.querySelectorAll("a")].find((link) => link.href === focused)?.focus();
      if (part.id === "to-say") document.getElementById("news").textContent = part.textContent;
    }
  }
  fit();
}

// Nobody scrolls a TV, so the text shrinks until all is in view. The CSS sets the least size.
function fit() {
  const root = document.documentElement;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 4) {
    root.style.setProperty("--fit", percent / 100);
    if (document.body.scrollHeight <= window.innerHeight) return;
  }
}

function connectIn(milliseconds, first = () => {}) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    first();
    connect();
  }, milliseconds);
}

function heard() {
  touch.textContent = "";
  connectIn(SILENCE_MS, lost);
}

function lost() {
  // Set once, or a screen reader would say it at every try.
  touch.textContent ||=
    "Out of touch with the GM's computer. Trying again. If this stays, ask for a new link.";
}

function connect() {
  source?.close();
  // A browser's own retry gives up for good on some errors, so this does its own.
  source = new EventSource(`events?seen=${live.dataset.version}`);
  source.addEventListener("ping", heard);
  source.addEventListener("message", (event) => {
    show(JSON.parse(event.data));
    live.dataset.version = event.lastEventId;
    heard();
  });
  source.addEventListener("error", () => {
    source.close();
    lost();
    connectIn(RETRY_MS);
  });
  connectIn(SILENCE_MS, lost);
}

// A phone that has slept may hold a connection that is long dead.
document.addEventListener("visibilitychange", () => document.hidden || connect());
window.addEventListener("online", connect);
window.addEventListener("resize", fit);
fit();
connect();
