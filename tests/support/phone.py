"""A real browser at the browser door: Chromium, as a phone or as a laptop."""

import shutil
import time
from contextlib import contextmanager

import pytest

from tests.support.terminal import PATIENCE

QUIET = [  # so that Chromium calls nobody on its own account
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--no-proxy-server",
]
UPRIGHT = {"width": 390, "height": 664}  # what a common phone's browser leaves for the page
PHONE = {"viewport": UPRIGHT, "device_scale_factor": 3, "is_mobile": True, "has_touch": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
SHOWN = """async () => {
    const { terminal } = await import("./screen.js");
    const { buffer, cols } = terminal;
    const row = (_, y) => buffer.active.getLine(y).translateToString(false, 0, cols);
    const words = [...document.querySelectorAll("#notice, #door:not([hidden]) #reason")];
    return [...Array.from({ length: terminal.rows }, row), ...words.map((x) => x.textContent)];
}"""
PLACE = """async (words) => {
    const { terminal } = await import("./screen.js");
    const { buffer, cols, rows } = terminal;
    const box = document.querySelector(".xterm-screen").getBoundingClientRect();
    for (let y = rows - 1; y >= 0; y -= 1) {
        const x = buffer.active.getLine(y).translateToString().indexOf(words);
        const left = box.left + (x + 0.5) * box.width / cols;
        if (x >= 0) return [left, box.top + (y + 0.5) * box.height / rows];
    }
}"""


@contextmanager
def chromium():
    playwright = pytest.importorskip("playwright.sync_api", reason="there is no Playwright here")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("there is no Chromium here")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=QUIET)


class Tab:
    def __init__(self, browser, device=PHONE):
        self.page = browser.new_page(**device)
        self.tools = self.page.context.new_cdp_session(self.page)
        self.requests = []
        self.faults = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self.page.on("websocket", lambda socket: self.requests.append(socket.url))
        self.page.on("pageerror", lambda fault: self.faults.append(fault))

    @property
    def text(self):
        """The app's screen, and below it whatever the page itself says."""
        return "\n".join(self.page.evaluate(SHOWN))

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"gave up waiting, with this shown:\n{self.text}"
            self.page.wait_for_timeout(30)

    def expect(self, *texts):
        self.until(lambda: all(text in self.text for text in texts))

    def tap(self, *names):
        for name in names:
            self.page.get_by_role("button", name=name, exact=True).tap()

    def touch(self, words):
        """Tap the first letter of these words, on the lowest row that has them."""
        self.until(lambda: self.page.evaluate(PLACE, words))
        self.page.touchscreen.tap(*self.page.evaluate(PLACE, words))

    def compose(self, *stages):
        """Type as Android does: a key with no name, and then the whole word so far."""
        for word in stages:
            self.unnamed_key()
            caret = {"selectionStart": len(word), "selectionEnd": len(word)}
            self.tools.send("Input.imeSetComposition", {"text": word, **caret})

    def commit(self, word):
        self.unnamed_key()
        self.tools.send("Input.insertText", {"text": word})

    def unnamed_key(self, **more):
        key = {"key": "Unidentified", "windowsVirtualKeyCode": 229}
        self.tools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **key, **more})
        self.tools.send("Input.dispatchKeyEvent", {"type": "keyUp", **key})
