// Turns a real keyboard, a phone's keyboard and the page's buttons into a terminal's keys.
//
// A phone's keyboard names no keys. It edits a field, and may report one edit several times. So
// text is never taken from an event: what is sent is the change in a hidden field since the last
// look at it.

import { terminal } from "./screen.js";
import { keyAt } from "./taps.js";

const SEQUENCES = {
  Enter: "\r",
  Tab: "\t",
  "Shift+Tab": "\x1b[Z",
  Escape: "\x1b",
  Backspace: "\x7f",
  "Ctrl+Backspace": "\x1b\x7f",
  Delete: "\x1b[3~",
  "Ctrl+Delete": "\x1b[3;5~",
  ArrowUp: "\x1b[A",
  ArrowDown: "\x1b[B",
  ArrowRight: "\x1b[C",
  ArrowLeft: "\x1b[D",
  "Shift+ArrowRight": "\x1b[1;2C",
  "Shift+ArrowLeft": "\x1b[1;2D",
  "Ctrl+ArrowRight": "\x1b[1;5C",
  "Ctrl+ArrowLeft": "\x1b[1;5D",
  Home: "\x1b[H",
  End: "\x1b[F",
  "Shift+Home": "\x1b[1;2H",
  "Shift+End": "\x1b[1;2F",
  PageUp: "\x1b[5~",
  PageDown: "\x1b[6~",
};
const KEPT_BY_BROWSERS = ["n", "t", "w"]; // with Ctrl, so Alt stands in for it
const PADDING = " ".repeat(200); // a phone reports Backspace only if there is something to delete
const RETYPE_WAIT = 30; // milliseconds in which a keyboard may put back what it has just deleted
const COMPOSING = 229; // the code of a key that the keyboard handles itself

const field = document.getElementById("typing");
const control = document.getElementById("control");
const buttons = document.getElementById("buttons");
let seen = "";
let send;

export function takeKeys(sender) {
  send = sender;
  emptyField();
  field.addEventListener("keydown", onKeyDown);
  field.addEventListener("input", onInput);
  field.addEventListener("paste", onPaste);
  field.addEventListener("copy", onCopy);
  document.addEventListener("selectionchange", keepCaretAtEnd);
  document.querySelector("main").addEventListener("click", onTap);
  document.getElementById("screen").addEventListener("mousedown", (event) => {
    if (tappedKey(event)) event.preventDefault(); // the keyboard stays
  });
  buttons.addEventListener("mousedown", (event) => event.preventDefault()); // the keyboard stays
  buttons.addEventListener("click", (event) => onButton(event.target));
}

// A phone's keyboard would cover the game, so it waits for a tap.
export function focusRealKeyboard() {
  if (matchMedia("(pointer: fine)").matches) field.focus();
}

function onKeyDown(event) {
  if (event.isComposing || event.keyCode === COMPOSING || event.metaKey) return;
  sendChange();
  const keys = sequenceOf(event);
  if (keys) {
    event.preventDefault();
    press(keys);
  }
}

// Returns nothing for a key that is left to the field or to the browser.
function sequenceOf({ key, ctrlKey, altKey, shiftKey }) {
  if (altKey && !ctrlKey && KEPT_BY_BROWSERS.includes(key)) return withControl(key);
  if (key.length === 1) {
    const isForClipboard = key === "v" || (key === "c" && terminal.hasSelection());
    return ctrlKey && !altKey && !shiftKey && !isForClipboard ? withControl(key) : "";
  }
  if (ctrlKey || altKey) return SEQUENCES[`Ctrl+${key}`]; // a Mac moves by words with Alt
  if (key === "Backspace" || key === "Insert") return "";
  return (shiftKey && SEQUENCES[`Shift+${key}`]) || SEQUENCES[key];
}

function withControl(letter) {
  return /^[a-z]$/i.test(letter) ? String.fromCharCode(letter.charCodeAt(0) % 32) : "";
}

function onInput(event) {
  if (event.inputType?.startsWith("delete")) setTimeout(sendChange, RETYPE_WAIT);
  else sendChange();
}

function sendChange() {
  const before = [...seen];
  const now = [...field.value];
  seen = field.value;
  let same = 0;
  while (same < before.length && before[same] === now[same]) same += 1;
  const erased = SEQUENCES.Backspace.repeat(before.length - same);
  const added = now.slice(same).join("");
  if (!erased && !added) return;
  const isPaste = /\n./.test(added); // some keyboards paste without saying so
  const typed = isPaste ? asPaste(added) : added.replaceAll("\n", SEQUENCES.Enter);
  send(erased + ((isControlHeld() && withControl(added)) || typed));
  holdControl(false);
  // A keyboard that still saw the last word would turn a second space into a full stop.
  if (/\s$/.test(added) || now.length < PADDING.length / 2) emptyField();
}

// Sends keys from outside the field. What is in it must not be corrected after them.
function press(keys) {
  sendChange();
  send(keys);
  holdControl(false);
  emptyField();
}

function emptyField() {
  seen = field.value = PADDING;
}

function keepCaretAtEnd() {
  const end = field.value.length;
  if (document.activeElement === field && field.selectionEnd < end) {
    field.setSelectionRange(end, end);
  }
}

function onPaste(event) {
  event.preventDefault();
  press(asPaste(event.clipboardData.getData("text/plain")));
}

function asPaste(text) {
  return `\x1b[200~${text.replaceAll("\x1b", "")}\x1b[201~`;
}

function onCopy(event) {
  event.preventDefault();
  event.clipboardData.setData("text/plain", terminal.getSelection());
  terminal.clearSelection();
}

// A mouse is left to select text, and to bring the window forward.
function tappedKey(event) {
  const isTouch = event.pointerType === "touch" || matchMedia("(pointer: coarse)").matches;
  return isTouch && event.target.closest("#screen") && keyAt(event);
}

function onTap(event) {
  const key = tappedKey(event);
  if (!key) field.focus();
  else if (/^\^./.test(key)) press(withControl(key[1]));
  else press(SEQUENCES[key] ?? key);
}

function onButton(button) {
  const { key } = button.dataset;
  if (key) {
    press(SEQUENCES[key] ?? key);
  } else if (button === control) {
    holdControl(!isControlHeld());
    field.focus();
  } else if (button.id === "keyboard") {
    // Android's Back hides the keyboard but leaves the focus, so the height has to tell.
    const isShown = document.activeElement === field && visualViewport.height < innerHeight - 80;
    field.blur();
    if (!isShown) field.focus();
  }
}

function isControlHeld() {
  return control.getAttribute("aria-pressed") === "true";
}

function holdControl(isHeld) {
  control.setAttribute("aria-pressed", isHeld);
}
