// Draws the app with xterm.js, as large as the window and the phone's keyboard allow.

const FEWEST = { columns: 46, rows: 19 }; // the app needs these
const MOST = { columns: 250, rows: 100 };
const BEST_COLUMNS = { upright: 50, wide: 80 };
const LARGEST_FONT = 16; // these are in pixels
const SMALLEST_FONT = 6;
const READABLE_FONT = 11; // a low window scrolls, rather than use smaller letters
const NARROWEST_WIDE = 560; // an upright phone with its keyboard open is wider than it is high
const ROOM_FOR_SPARE_BUTTONS = { upright: 470, wide: 272 };

// xterm.js sizes its canvas by this if it exists, and it is wrong where a phone is emulated.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

const pane = document.getElementById("screen");
const fitter = new xterm.FitAddon();

export const terminal = new xterm.Terminal({
  allowProposedApi: true,
  disableStdin: true,
  screenReaderMode: true,
  scrollback: 0,
  minimumContrastRatio: 7, // dim text gets half of this
  fontFamily: "Menlo, Consolas, 'DejaVu Sans Mono', monospace",
  theme: { background: "#14171c", foreground: "#e2e5ea" },
});
terminal.loadAddon(fitter);
terminal.loadAddon(new xterm.Unicode11Addon());
terminal.unicode.activeVersion = "11";
terminal.open(pane);
terminal.loadAddon(new xterm.CanvasAddon()); // it draws frames and blocks itself, so they join up
terminal.textarea.disabled = true; // keys.js takes the keys
terminal.onTitleChange((title) => (document.title = title || "Play Tracker"));
terminal.onBell(() => navigator.vibrate?.(200));
terminal.onCursorMove(showCursor);

visualViewport.addEventListener("resize", layOut);
visualViewport.addEventListener("scroll", layOut);
let laidOutFor = "";
layOut();

function layOut() {
  const { scale, offsetTop } = visualViewport;
  const width = Math.round(visualViewport.width * scale); // so that zooming in changes nothing
  const height = Math.round(visualViewport.height * scale);
  document.body.style.top = `${scale > 1 ? 0 : offsetTop}px`;
  if (laidOutFor === `${width}x${height}`) return;
  laidOutFor = `${width}x${height}`;
  const shape = width > height && width > NARROWEST_WIDE ? "wide" : "upright";
  document.body.style.width = `${width}px`;
  document.body.style.height = `${height}px`;
  document.body.classList.toggle("wide", shape === "wide");
  document.body.classList.toggle("cramped", height < ROOM_FOR_SPARE_BUTTONS[shape]);
  fit(BEST_COLUMNS[shape]);
  showCursor();
}

// Takes the largest font that shows enough of the app.
function fit(wantedColumns) {
  let fitting;
  for (let font = LARGEST_FONT; font >= SMALLEST_FONT; font -= 0.5) {
    terminal.options.fontSize = font;
    fitting = fitter.proposeDimensions();
    const isRoomy = fitting.cols >= wantedColumns && fitting.rows >= FEWEST.rows;
    if (isRoomy || (font <= READABLE_FONT && fitting.cols >= FEWEST.columns)) break;
  }
  terminal.resize(
    Math.min(Math.max(fitting.cols, FEWEST.columns), MOST.columns),
    Math.min(Math.max(fitting.rows, FEWEST.rows), MOST.rows),
  );
}

// Scrolls a low window to the cursor, which the app keeps on the field or choice in hand.
function showCursor() {
  const rowHeight = pane.scrollHeight / terminal.rows;
  const middle = (terminal.buffer.active.cursorY + 0.5) * rowHeight;
  pane.scrollTop = middle - pane.clientHeight / 2;
}
