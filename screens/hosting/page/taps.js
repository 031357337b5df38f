// Finds the key that a tap on the game means: the app draws a key's name, and then what it does.

import { terminal } from "./screen.js";

const NAMED = {
  enter: "Enter",
  space: " ",
  esc: "Escape",
  tab: "Tab",
  "shift+tab": "Shift+Tab",
  backspace: "Backspace",
  delete: "Delete",
  del: "Delete",
  pgup: "PageUp",
  pgdn: "PageDown",
  home: "Home",
  end: "End",
  "↑": "ArrowUp",
  "↓": "ArrowDown",
  "←": "ArrowLeft",
  "→": "ArrowRight",
};
const ONE_KEY = /^(\^[a-z]|[!-~])$/;
const OPPOSITES = /^([↑↓←→]+|\S\/\S)$/; // their label does not say which one is meant
const LABEL = /^ +[\p{L}\d]\S*( [^\s│]+)*/u;
const IN_A_NOTICE = /(?:\b[Kk]ey |, )([!#$%&*@]) [^,.)]+|\(key (\S)\)|Key (\S) shows it/g;

let keyColor = 6; // the usual theme's

// Returns a character, a browser's name for a key, "^" and a letter for Ctrl, or nothing.
export function keyAt({ clientX, clientY }) {
  const box = document.querySelector(".xterm-screen").getBoundingClientRect();
  const column = Math.floor(((clientX - box.left) / box.width) * terminal.cols);
  const cells = cellsOf(Math.floor(((clientY - box.top) / box.height) * terminal.rows));
  if (!cells[column]) return undefined;
  // The title bar names the seat in the colour of keys, whatever the theme.
  const seat = cellsOf(0).findLast((cell) => cell.text === "[" && cell.color >= 0);
  keyColor = seat?.color ?? keyColor;
  return inHint(cells, column) ?? inNotice(cells, column);
}

// Each cell's text is one unit long, so that a place in the row's text is a column.
function cellsOf(row) {
  const line = row >= 0 && row < terminal.rows && terminal.buffer.active.getLine(row);
  return Array.from({ length: line ? terminal.cols : 0 }, (_, column) => {
    const cell = line.getCell(column);
    const color = cell.isBold() && !cell.isInverse() ? cell.getFgColor() : undefined;
    return { text: cell.getChars()[0] ?? " ", color };
  });
}

function textOf(cells, isKept) {
  return cells.map((cell) => (isKept(cell) ? cell.text : " ")).join("");
}

function inHint(cells, column) {
  const keys = textOf(cells, (cell) => cell.color === keyColor);
  const hint = [...keys.matchAll(/\S+( \S+)*/g)].findLast((found) => found.index <= column);
  if (!hint) return undefined;
  const name = hint[0];
  const after = cells.slice(hint.index + name.length);
  const label = textOf(after, (cell) => cell.color !== keyColor).match(LABEL);
  const at = column - hint.index;
  if (!label || at >= name.length + label[0].length) return undefined;
  if (OPPOSITES.test(name)) return name[at] === "/" ? undefined : keyNamed(name[at] ?? "");
  return keyNamed(name.split(" or ")[0].replace(/(.):$/, "$1"));
}

function keyNamed(name) {
  if (Object.hasOwn(NAMED, name)) return NAMED[name];
  return ONE_KEY.test(name) ? name : undefined;
}

function inNotice(cells, column) {
  const bold = textOf(cells, (cell) => cell.color !== undefined);
  const found = [...bold.trimEnd().matchAll(IN_A_NOTICE)].find(
    ({ index, 0: words }) => index <= column && column < index + words.length,
  );
  return found?.slice(1).find(Boolean);
}
