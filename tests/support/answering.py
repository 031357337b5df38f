"""Fills in a battle's form with no screen."""

from tests.support.asking import opening
from tracker.forms.battle_form import BattleForm
from tracker.rules.general import procedures


def form_of(source, procedure, **texts):
    """`source` is a campaign, or the id of a game for a battle with none."""
    if isinstance(source, str):
        source = opening(source).scratch()
    table = getattr(source, "view", source)
    given = {key.replace("_", "-"): str(text) for key, text in texts.items()}
    return BattleForm(procedures(table)[procedure], source, given)


def answer(form, *answers):
    """Gives each answer and goes on; None takes what is there. True if it is ready to be saved."""
    is_ready = False
    for text in answers:
        if text is not None:
            form.write(text)
        is_ready = form.enter()
        assert not form.alarm
    return is_ready


def chances(form):
    return {share.label: share.chance for share in form.odds_task().run().shares}
