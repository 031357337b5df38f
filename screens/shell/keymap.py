"""Every key that can be changed, and what stands in the way of a change.

It imports every screen and reads every game, so nothing that runs at the start may wait for it.
"""

import pkgutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from textual.binding import Binding
from textual.dom import DOMNode

import screens
from screens.shell.base import TrackerScreen
from screens.shell.keys import action_name, character_of, declared_by, key_name
from screens.widgets.line_input import LineInput
from tracker.errors import Refusal
from tracker.views.shortcuts import use_in_games

NOT_THE_APP = ("screens.cli", "screens.export", "screens.hosting", "screens.terminal")
RESERVED = {
    **dict.fromkeys("0123456789", "is for typing amounts"),
    **dict.fromkeys(("ctrl+c", "ctrl+q"), "always quits"),
    **dict.fromkeys(("ctrl+s", "ctrl+z"), "belongs to the terminal"),
    "ctrl+l": "paints the screen again",
}
LENT_TO_GAMES = ("shortcut", "task")  # actions bound to every spare letter, of which few work
IDLE_WHILE_TYPING = ("quit", "settings")  # in a field their keys are text, whatever they are
GIVE_WAY = (  # settings from before these actions existed may use their usual keys
    *("battle.afterthought", "battle.guess", "battle.losses", "battle.retreat", "campaigns.learn"),
    *("form.peek", "form.read", "grid.list", "grid.skip", "log.insert", "named", "named.other"),
    *("result.answer", "sealed.peek", "tables.read"),
    *("host", "joining.change", "joining.code", "joining.left", "joining.right"),
    *("joining.start", "joining.stop", "joining.web"),
    *("request.agree", "request.read", "request.refuse", "update.accept"),
    *("games.add", "games.correct", "games.leave-out", "games.remove"),
    *("players.add", "players.dates", "players.games", "players.versus"),
)


@dataclass
class Action:
    """All the bindings that share one id."""

    id: str
    does: str
    usual: list[str]  # its keys
    screens: list[type[TrackerScreen]] = field(default_factory=list)  # where it may be met

    def keys(self, changed: Mapping[str, str]) -> list[str]:
        return [changed[self.id]] if self.id in changed else self.usual


def app_classes() -> list[type[DOMNode]]:
    """List the app's screen and widget classes, base classes first."""
    found: list[type[DOMNode]] = []
    for name in module_names(screens.__name__):
        for each in vars(import_module(name)).values():
            if isinstance(each, type) and issubclass(each, DOMNode) and each.__module__ == name:
                found.append(each)
    return sorted(found, key=lambda kind: len(kind.__mro__))


def module_names(package: str) -> Iterator[str]:
    for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
        if not module.ispkg:
            yield module.name
        elif module.name not in NOT_THE_APP:
            yield from module_names(module.name)


def bindings_of(kind: type[DOMNode]) -> list[Binding]:
    """List a class's bindings, including those that it inherits."""
    return [binding for _, binding in kind._merged_bindings or ()]


@cache
def actions() -> dict[str, Action]:
    """Return every action by id. A widget's keys count on any screen that takes no text."""
    classes = app_classes()
    found: dict[str, Action] = {}
    for kind in classes:
        declared = declared_by(kind)
        for binding in declared:
            if binding.id and binding.id not in found:
                usual = [each.key for each in declared if each.id == binding.id]
                found[binding.id] = Action(binding.id, meaning(binding, declared), usual)
    all_screens = [kind for kind in classes if issubclass(kind, TrackerScreen)]
    for kind in classes:
        if issubclass(kind, TrackerScreen):
            places = [kind]
        else:
            places = [each for each in all_screens if not each.takes_text]
        for binding_id in {binding.id for binding in bindings_of(kind)} & found.keys():
            found[str(binding_id)].screens += places
    return found


def meaning(binding: Binding, declared: list[Binding]) -> str:
    """Describe a binding. One with no help text, such as an arrow, borrows its neighbour's."""
    if said := binding.tooltip or binding.description.capitalize():
        return said
    related = (
        each.tooltip or each.description
        for each in declared
        if action_name(each) == action_name(binding)
    )
    last_word = str(binding.id).rpartition(".")[2].replace("-", " ")
    return f"{next(filter(None, related), action_name(binding).capitalize())} ({last_word})"


def check(changed: Mapping[str, str]) -> None:
    """Refuse the first stored change that cannot stand. One for an unknown id does nothing.

    A game's key gives way to a stored one, since the game may have gained it later.
    """
    taken = {**dict.fromkeys(GIVE_WAY, ""), **changed}
    for binding_id, key in changed.items():
        if binding_id in actions() and (reason := clash(actions()[binding_id], key, taken)):
            raise Refusal(f'"{binding_id}" cannot have {key_name(key)}, which {reason}')


def obstacle(action: Action, key: str, changed: Mapping[str, str]) -> str:
    """Say why an action cannot be given a key, as in "is for typing amounts". Empty if it can."""
    if reason := clash(action, key, changed):
        return reason
    is_lent = key not in action.usual and bool(fixed_uses(action, key))
    if is_lent and (use := use_in_games(key)):
        return f"is the key for {use}"
    return ""


def fixed_uses(action: Action, key: str) -> list[str]:
    """Name what a key does on an action's screens, by bindings that cannot be changed."""
    bindings = (each for screen in action.screens for each in bindings_of(screen))
    return [action_name(each) for each in bindings if each.key == key and not each.id]


def clash(action: Action, key: str, changed: Mapping[str, str]) -> str:
    """Say which of the tracker's own uses of a key bars it from an action. Empty if none does."""
    if key in RESERVED:
        return RESERVED[key]
    for other in actions().values():
        if key in other.keys(changed) and can_clash(action, other):
            return f'is the key for "{other.does}"'
    if key in action.usual:
        return ""
    if any(screen.takes_text for screen in action.screens) and would_spoil_typing(action, key):
        return "is needed for typing"
    if any(use not in LENT_TO_GAMES for use in fixed_uses(action, key)):
        return "has a fixed use"
    return ""


def can_clash(one: Action, other: Action) -> bool:
    """Whether two actions can be active together. Two with the same usual key never are."""
    return set(one.usual).isdisjoint(other.usual) and not set(one.screens).isdisjoint(other.screens)


def would_spoil_typing(action: Action, key: str) -> bool:
    if character_of(key):
        return action.id not in IDLE_WHILE_TYPING
    return any(binding.key == key for binding in declared_by(LineInput))
