"""All of a game's procedures, in groups, with this step's first. Typing searches them.

The search also finds the tracker's own pages and keys.
"""

from functools import partial

from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

from screens.shell.base import TrackerScreen, key_in_prose
from screens.shell.campaign_screen import PLAY_KEYS
from screens.shell.forms import launch
from screens.shell.keys import CHANGING, key_name
from screens.shell.play import Play
from screens.shell.searching import SearchScreen
from screens.text import styled
from screens.text.styled import BOLD, DIM, KEY, span
from screens.widgets.binding import bind
from screens.widgets.menu import Item
from screens.widgets.pane import Pane
from tracker.rules.procedure import Procedure
from tracker.state.table import Table
from tracker.views import guide, search, summary
from tracker.views.search import RULES, Index, Named, Result, form_result

NAME_WIDTH = 40
NOTHING_FOUND = "Nothing matches. Try another word, or keep it on the board or in a note."

OWN_KEYS = {each.id: each for each in Binding.make_bindings([*PLAY_KEYS, *TrackerScreen.BINDINGS])}
KEY_WORDS = {  # by the id of a binding
    "scoreboard": ["scoreboard", "scores", "standings", "ranking", "who is winning"],
    "charts": ["graph", "chart", "luck"],
    "log": ["log", "history", "correct", "mistake", "fix"],
    "undo": ["undo", "take back", "mistake"],
    "redo": ["redo"],
    "owed": ["to do", "todo", "to-do list"],
    "tracks": ["tracks", "reports"],
    "sequence": ["steps", "sequence of play"],
    "clock": ["clock", "time"],
    "pause": ["pause", "resume"],
    "countdown": ["countdown", "timer"],
    "reference": ["reference", "rules", "chart"],
    "settings": ["settings", "theme", "colours", "colors"],
    "help": ["help"],
    "note": ["note"],
    "host": ["host", "invite", "join", "phone", "friend", "guest", "ssh", "qr code", "online"],
}
UPDATE = Result(
    "this campaign",
    "Update from the game's corrected file",
    "Take in your game file or house rules as they are now. You see the changes first.",
)
UPDATE_WORDS = ["update", "reload", "game file", "corrected file"]


def key_of(binding_id: str) -> str:
    return key_in_prose(binding_id, key_name(OWN_KEYS[binding_id].key))


def own_keys(play: Play) -> list[Named]:
    """Pair the tracker's own keys with the words that find them."""
    barred = CHANGING if play.campaign.viewer.watch else set()
    named = []
    for binding_id, said in KEY_WORDS.items():
        if binding_id not in barred and (binding_id != "host" or play.can_host):
            text = f"On the home screen, its key is {key_of(binding_id)}"
            result = Result(search.KEY, OWN_KEYS[binding_id].tooltip, text, binding=binding_id)
            named += [(word, result) for word in said]
    if play.can_host:
        named += [(word, UPDATE) for word in UPDATE_WORDS]
    return named


def row(table: Table, found: Result, with_command: bool) -> Item[Result]:
    one = found.procedure
    if found.binding:
        return Item(styled.line(span(f"{key_of(found.binding)}  ", KEY), found.name), found)
    if one is None:
        return Item(styled.line("   ", found.name, span(f" · {found.kind}", DIM)), found)
    key = span(f"{summary.shortcut(table, one.id) or ' '}  ", KEY)
    name = f"{found.name} ✓" if one.is_ticked(table) else found.name
    if not with_command:
        return Item(styled.line(key, name), found)
    return Item(styled.line(key, f"{name:<{NAME_WIDTH}} ", span(f":{one.id}", DIM)), found)


def menu_items(index: Index, typed: str, with_command: bool) -> list[Item[Result]]:
    """List what a search finds, or else every form under its heading."""
    table = index.table
    if typed.strip():
        return [row(table, found, with_command) for found in index.find(typed)]
    items: list[Item[Result]] = []
    for group in guide.grouped_procedures(table):
        items.append(Item(span(group.name, BOLD)))
        items += [row(table, form_result(one), with_command) for one in group.procedures]
    return items


class About(Pane[tuple[Table, Result | None]]):
    """Explains the chosen row. A wide window also shows a form's key, command and fields."""

    def draw(self, width: int, height: int) -> list[Content]:
        table, found = self.data
        if found is None:
            self.caption("")
            return styled.wrap(NOTHING_FOUND, width)
        self.caption(found.name)
        lines = styled.wrap(found.text, width)
        if found.procedure and self.screen.has_class("-wide"):
            lines += self.details(table, found.procedure, width)
        return styled.at_most(lines, height, width)

    def details(self, table: Table, one: Procedure, width: int) -> list[Content]:
        lines = [styled.BLANK]
        if key := summary.shortcut(table, one.id):
            lines.append(styled.line(span("Its key      ", DIM), span(key, KEY)))
        lines += [styled.line(span("Its command  ", DIM), f":{one.id}"), styled.BLANK]
        asked = [each.field for each in one.read(table, {})[0] if not each.field.asked]
        if asked:
            lines.append(span("It asks for", DIM))
        for field in asked:
            about = span(f" · {field.help}" if field.help else "", DIM)
            lines += styled.wrap(styled.line("  ", field.label, about), width, indent=4)
        return lines


class ProceduresScreen(SearchScreen[Result]):
    BINDINGS = [
        bind("enter", "open", "Open the chosen one", "open", id="procedures.open", priority=True),
        bind("up", "move(-1)", "Choose the one above", "choose", id="procedures.up", shown_as="↑↓"),
        bind("down", "move(1)", "Choose the one below", id="procedures.down"),
        bind("tab", "group(1)", "The next group", "next group", id="procedures.next-group"),
        bind("shift+tab", "group(-1)", "The group before", id="procedures.group-before"),
    ]
    FOOTER = ["procedures.open", "procedures.up", "procedures.next-group", "back", "help"]
    name_in_words = "Record something else"
    what_to_type = "type an action, a card or a place"

    def __init__(self) -> None:
        super().__init__("What happened?")
        self._index: Index | None = None

    def start(self) -> None:
        self._index = None  # the keys may have been changed
        super().start()

    def results(self) -> Container:
        return Container(self.menu, About(lambda: (self.table, self.menu.chosen)), id="procedures")

    def items(self, typed: str) -> list[Item[Result]]:
        if self._index is None or self._index.table is not self.table:
            self._index = Index(self.table, keys=own_keys(self.play))
        return menu_items(self._index, typed, with_command=self.app.size.width >= 72)

    def action_group(self, by: int) -> None:
        headings = [at for at, item in enumerate(self.menu.items) if item.value is None]
        if not headings:
            return
        now = sum(at < self.menu.place() for at in headings) - 1
        heading = headings[(now + by) % len(headings)]
        self.menu.go_to(heading + 1)
        self.menu.top = heading

    async def action_open(self) -> None:
        found = self.menu.chosen
        if found is None:
            return
        if found.procedure:
            if found.inputs:
                self.tracker.back()  # a form with inputs would return to this list once saved
            launch.open_procedure(self.tracker, found.procedure, dict(found.inputs) or None)
        elif found.binding:
            self.tracker.home()
            await self.tracker.front.run_action(OWN_KEYS[found.binding].action)
        elif found is UPDATE:
            self.tracker.open_page("update")
        elif found.cell:
            self.tracker.back()
            self.tracker.open_page("tracks", found.cell)
        elif found.kind == RULES:
            self.tracker.open_page("reference", found.name)
        else:
            self.tracker.open_page("text", found.name, partial(styled.wrap, found.text))
