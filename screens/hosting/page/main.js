// Joins the seat whose code follows the # in the address, and comes back after a dropped line.
// visits.py describes the messages.

import { focusRealKeyboard, takeKeys } from "./keys.js";
import { terminal } from "./screen.js";

const RETRY_WAIT = 1500; // these are in milliseconds
const ANSWER_WAIT = 5000; // after this much silence from the host, the line counts as dropped
const KEY_WAIT = 1500; // after this long, the page says that a key has not been confirmed
const KEEP_ALIVE_EVERY = 20000;
const LONGEST_PASTE = 65536; // bytes
const PIECES = /.{1,1000}/gsu; // cuts keys into pieces that the host accepts
const NO_CODE = "Type the code that the host's screen shows for your seat.";
const STALLED = "No connection to the host. Your keys are kept: do not press them again.";
const COMES_BACK = "This page comes back by itself when the host does.";

const [notice, door, codeField] = ["notice", "door", "code"].map(element);
let socket = null;
let isSeated = false;
let retryTimer;
let answerTimer;
let keyTimer;
// `waiting` holds the keys that the host has not yet confirmed. A reload keeps them.
const visit = JSON.parse(sessionStorage.getItem("visit")) ?? { id: "", taken: 0, waiting: [] };

takeKeys(sendKeys);
terminal.onResize(() => ask(size()));
setInterval(() => ask({}), KEEP_ALIVE_EVERY);
document.addEventListener("visibilitychange", () => document.hidden || ask({}));
addEventListener("online", () => isSeated && connect());
addEventListener("hashchange", join);
addEventListener("pagehide", () => sessionStorage.setItem("visit", JSON.stringify(visit)));
notice.addEventListener("click", () => say(""));
door.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!element("asking").hidden) history.replaceState(null, "", `#${codeField.value.trim()}`);
  join();
});
join();

function element(id) {
  return document.getElementById(id);
}

function size() {
  return { size: [terminal.cols, terminal.rows] };
}

// The line

function join() {
  say("Joining the game…");
  connect();
}

function connect() {
  disconnect();
  const code = location.hash.slice(1, 200);
  if (!code) return leave({ end: "refused", cause: NO_CODE });
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.binaryType = "arraybuffer";
  socket.onopen = () => socket.send(JSON.stringify({ code, visit: visit.id, ...size() }));
  socket.onmessage = (event) => hear(event.data);
  socket.onclose = tryAgain;
  answerTimer = setTimeout(tryAgain, 4 * ANSWER_WAIT); // the host slows a code after wrong ones
}

function disconnect() {
  clearTimeout(retryTimer);
  clearTimeout(keyTimer);
  keyTimer = null;
  clearTimeout(answerTimer);
  isSeated = false;
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
}

function tryAgain() {
  disconnect();
  sayUnreachable();
  retryTimer = setTimeout(connect, RETRY_WAIT);
}

// Sends keys or a message. The host must answer either.
function ask(message) {
  if (!isSeated) return;
  const isKeys = typeof message === "string";
  socket.send(isKeys ? new TextEncoder().encode(message) : JSON.stringify(message));
  answerTimer ??= setTimeout(tryAgain, ANSWER_WAIT);
}

function hear(data) {
  clearTimeout(answerTimer);
  answerTimer = null;
  if (data instanceof ArrayBuffer) return terminal.write(new Uint8Array(data));
  const message = JSON.parse(data);
  if (message.visit) sitDown(message);
  else if (message.end) leave(message);
  else confirmKeys(message.taken);
}

// Keys

function sendKeys(keys) {
  if (!door.hidden) return;
  if (new Blob([keys]).size > LONGEST_PASTE) return say("Nothing was pasted: the limit is 64 KB.");
  for (const piece of keys.match(PIECES)) {
    visit.waiting.push(piece);
    ask(piece);
  }
  if (isSeated && !keyTimer) watchKeys();
  else if (!isSeated && visit.id) sayUnreachable();
}

// Clears the notice, and says so if the host does not soon confirm a key that is waiting.
function watchKeys() {
  say("");
  clearTimeout(keyTimer);
  keyTimer = visit.waiting.length ? setTimeout(say, KEY_WAIT, STALLED) : null;
}

function confirmKeys(taken) {
  visit.waiting.splice(0, taken - visit.taken);
  if (keyTimer && taken > visit.taken) watchKeys();
  visit.taken = taken;
}

// Coming and going

function sitDown({ visit: id, taken }) {
  const isFresh = id !== visit.id;
  say("");
  if (isFresh && visit.id) {
    const advice = visit.waiting.length
      ? "Your last keys may not have arrived: check the log."
      : "Anything half typed must be typed again.";
    say(`You are back, on a fresh screen. ${advice}`);
    visit.waiting = []; // they were meant for a screen that is gone
  }
  if (isFresh) terminal.reset();
  visit.id = id;
  confirmKeys(taken);
  isSeated = true;
  ask(size());
  visit.waiting.forEach(ask);
  door.hidden = true;
  focusRealKeyboard();
}

function leave({ end, cause }) {
  if (end === "closed") tryAgain();
  else disconnect();
  if (end === "quit") Object.assign(visit, { id: "", waiting: [] });
  terminal.reset();
  document.title = "Play Tracker";
  say("");
  element("typing").blur();
  element("reason").textContent = end === "closed" ? `${cause} ${COMES_BACK}` : cause;
  element("asking").hidden = end !== "refused";
  element("join").hidden = end === "closed";
  element("join").textContent = end === "refused" ? "Join" : "Join again";
  door.hidden = false;
  if (end === "refused") codeField.select();
}

function say(text) {
  notice.textContent = text;
}

function sayUnreachable() {
  if (element("join").hidden && !door.hidden) return; // the page already says that it is waiting
  const kept = visit.waiting.length ? " Your keys are kept until then." : "";
  say(`The host cannot be reached. ${COMES_BACK}${kept}`);
}
