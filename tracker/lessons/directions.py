"""Says what a learner should do next, on whatever screen they are.

A direction names a key as `{undo}`, by its binding's id, or as `{e}`, by its character.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Call
from tracker.forms.procedure_form import ProcedureForm
from tracker.lessons import form_directions
from tracker.lessons.progress import Move, Progress, latest_entry
from tracker.rules.procedure import Procedure
from tracker.views import summary

KEY = re.compile(r"\{(.+?)\}")
GO_BACK = "To go on with the lesson, press {back}."
ASTRAY = "The table now differs from the story. Press {undo} to undo the last change."
THE_END = (
    "That is the whole lesson. Play on here, or press {quit} to leave. "
    "To start a real game, run the command tracker, and then press {campaigns.new}."
)
THE_END_FROM_THE_LIST = (
    "That is the whole lesson. Play on here, or press {quit} to leave. "
    "Then {campaigns.new} starts a real game."
)


@dataclass
class Place:
    """What the screen in front shows."""

    page: str  # its name in the table of routes
    form: ProcedureForm | None = None  # on this page, or under this prompt
    typed: str = ""  # the text in its input
    is_selected: bool = False  # typing would replace that text
    listed: Sequence[object] = ()  # in a list: commands, keys of to-dos or numbers of entries
    chosen: object = None  # one of those
    letters: Mapping[str, str] = field(default_factory=dict)  # of a one-key question, by answer

    def is_above_chosen(self, item: object) -> bool:
        return self.listed.index(item) < self.listed.index(self.chosen)


def direction(progress: Progress, campaign: Campaign, place: Place, is_from_list: bool) -> str:
    move = progress.move
    if move is None:
        return THE_END_FROM_THE_LIST if is_from_list else THE_END
    if place.page == "home":
        said = ASTRAY if progress.is_astray else move.step.say
    elif progress.is_astray:
        said = GO_BACK
    elif place.page == move.step.page:
        said = move.step.on_page
    elif move.call:
        said = towards_call(move, move.call, campaign, place)
    else:
        said = GO_BACK
    shortcuts = summary.shortcuts(campaign.view)
    return KEY.sub(lambda found: "{" + shortcuts.get(found[1], found[1]) + "}", said)


def towards_call(move: Move, call: Call, campaign: Campaign, place: Place) -> str:
    """Direct the learner to a procedure's form, or through it."""
    wanted = call.procedure
    form = place.form
    corrects = move.step.corrects
    if form and is_same_form(form.procedure, wanted) and bool(form.correction) == corrects:
        return through_form(move, call, form, place)
    if corrects and place.page == "log":
        return along_log(latest_entry(campaign, wanted.id), place)
    if corrects:
        return GO_BACK
    if wanted.id in place.letters:
        return f"Each choice has one key. For {wanted.name}, press {{{place.letters[wanted.id]}}}."
    if place.page == "owed":
        return along_to_dos(wanted, campaign, place)
    if place.page == "procedures":
        return through_search(move.step.search or wanted.id, wanted, place)
    return GO_BACK


def is_same_form(opened: Procedure, wanted: Procedure) -> bool:
    """Compare two procedures, whether they were opened for one row or for all."""
    return (opened.id, opened.synonym_used) == (wanted.id, wanted.synonym_used)


def through_form(move: Move, call: Call, form: ProcedureForm, place: Place) -> str:
    if place.page == "correction":
        is_right = not form_directions.wrong_fields(form, call)
        accept = "This shows what would change, and nothing is saved yet. Press {revision.accept}."
        return accept if is_right else GO_BACK
    if form_directions.has_gone_too_far(form, call):
        if place.page == "confirm":
            return "Press {prompt.yes}, and then enter the battle afresh."
        if place.page == "battle":
            return "The dice differ from the story's. To start again, press {battle.call-off}."
    if place.page not in ("form", "roster", "sealed", "battle"):
        return GO_BACK
    return form_directions.direction(form, call, move.step.fields, place.is_selected)


def along_log(number: int, place: Place) -> str:
    if number not in place.listed:
        return GO_BACK
    if place.chosen == number:
        return f"Entry {number} is the one. To correct it, press {{log.mend}}."
    way = "{list.up}" if place.is_above_chosen(number) else "{list.down}"
    return (
        f"The log has every entry, and the mistake is in entry {number}. Press {way} to reach it."
    )


def along_to_dos(wanted: Procedure, campaign: Campaign, place: Place) -> str:
    to_dos = campaign.view.owed()
    key = next((key for key in to_dos if to_dos[key].procedure in wanted.ids), None)
    if key not in place.listed:
        return GO_BACK
    if place.chosen == key:
        return "Whatever you leave for later waits here. To do this one now, press {owed.settle}."
    way = "{list.up}" if place.is_above_chosen(key) else "{list.down}"
    return f"{wanted.name} is in the list. Press {way} to reach it."


def through_search(word: str, wanted: Procedure, place: Place) -> str:
    if word.startswith(place.typed) and place.typed != word:
        return f'All that you can record is here, and any word searches it. Type "{word}".'
    if wanted.id not in place.listed:
        return "That does not find it. To empty the search, press {ctrl+u}."
    if place.chosen == wanted.id:
        return f"{wanted.name} is chosen. Press {{procedures.open}} to open it."
    way = "{procedures.up}" if place.is_above_chosen(wanted.id) else "{procedures.down}"
    return f"{wanted.name} is in the list. Press {way} to reach it."
