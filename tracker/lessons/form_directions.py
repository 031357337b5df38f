"""Leads a learner through a form, by comparing its fields with the lesson's own command."""

from collections.abc import Mapping

from tracker.commands.language import Call
from tracker.forms.procedure_form import ProcedureForm
from tracker.forms.roster_form import RosterForm
from tracker.rules.fields import Choice, Rounds
from tracker.rules.procedure import FormField


def answers(form: ProcedureForm, call: Call) -> dict[str, str]:
    """Return what the command has for each field. In a battle, that is for the present round."""
    kinds = call.procedure.keys(form.view)
    found = dict(call.texts)
    for key, text in call.texts.items():
        if isinstance(kinds.get(key), Rounds):
            found[key] = dict(enumerate(text.split("/"))).get(len(form.rounds), "")
    return found


def has_gone_too_far(form: ProcedureForm, call: Call) -> bool:
    """Whether a battle has reached a round that the lesson's battle does not have."""
    return len(form.rounds) > max((text.count("/") for text in call.texts.values()), default=0)


def wrong_fields(form: ProcedureForm, call: Call) -> list[FormField]:
    """List the fields that do not yet mean what the command does."""
    texts = answers(form, call)
    wanted = {each.key: each.value for each in call.procedure.read(form.view, texts)[0]}

    def is_right(field: FormField) -> bool:
        if field.key not in texts and (not field.text or form.is_suggested(field)):
            return True
        return not field.problem and field.value == wanted.get(field.key)

    return [field for field in form.fields_in_view() if not is_right(field)]


def needs_holding(form: ProcedureForm, field: FormField, answer: str) -> bool:
    """Whether a row would move on after the first digit of a longer number."""
    if not (isinstance(form, RosterForm) and field.row):
        return False
    return form.has_long_numbers and len(answer) > 1 and not form.is_held


def moves_on(form: ProcedureForm, field: FormField) -> bool:
    """Whether the cursor leaves a field as soon as it has an answer, with no Enter."""
    if form.next_stop() is None:
        return False
    if isinstance(form, RosterForm) and field.row:
        return not form.is_held
    return isinstance(field.field, Choice) and field.field.moves_on


def direction(form: ProcedureForm, call: Call, story: Mapping[str, str], is_selected: bool) -> str:
    """Say what to do in the field at hand, or how to reach an earlier one that is wrong."""
    current = form.current
    if current is None:
        return "Press {form.enter}."
    keys = [field.key for field in form.fields_in_view()]
    wrong = wrong_fields(form, call)
    if wrong and keys.index(wrong[0].key) < keys.index(current.key):
        return (
            f"An earlier answer differs from the story ({wrong[0].field.label}). Press {{form.up}}."
        )
    passed = keys[keys.index(current.key) + 1 :]
    if stop := form.next_stop():
        passed = passed[: passed.index(stop)]
    leave = "{form.down}" if any(field.key in passed for field in wrong) else "{form.enter}"
    answer = answers(form, call).get(current.key, "")
    is_wrong = any(field.key == current.key for field in wrong)
    begins_answer = answer.replace(" ", "").startswith(current.text.replace(" ", ""))
    is_being_typed = bool(current.text) and not is_selected and begins_answer
    lead = story.get(current.key, "")
    if is_being_typed or (is_wrong and answer and (is_selected or not current.text)):
        if needs_holding(form, current, answer):
            return f"{lead} For a number of two digits, first press {{roster.long}}."
        if moves_on(form, current) and current.text != answer:
            return f'{lead} Type "{answer}".'
        return f'{lead} Type "{answer}" and press {leave}.'
    if is_wrong:
        return "That differs from the story. To empty the field, press {ctrl+u}."
    return f"{lead or 'Nothing needs changing here.'} Press {leave}."
