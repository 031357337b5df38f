"""The commands that take part in a shared battle: `begin`, `answer` and `call-off`.

Only a battle's last answer makes an entry.
"""

from saves.models import Entry
from tracker import words
from tracker.campaigns.campaign import Campaign
from tracker.commands import language
from tracker.commands.language import Call
from tracker.errors import Question, Refusal
from tracker.forms.battle_form import HITS_KEYS, secrets_needed
from tracker.forms.shared_battle import SharedBattle
from tracker.rules import printed_tables

STOP = "stop"  # in place of a card


def run(campaign: Campaign, line: str) -> Entry | list[str] | None:
    """Run a battle command, and return its entry or else lines on where the battle stands.

    Return None if the line is any other command.
    """
    verb, rest = language.battle_words(line, campaign.view)
    if not verb and not campaign.viewer.seat:
        return None
    if verb:
        campaign.refresh()
    if verb == "begin":
        return begin(campaign, battle_named(campaign, rest))
    if verb == "answer":
        return answer(SharedBattle.join(campaign), rest)
    if verb == "call-off":
        if rest:
            raise Refusal("Write it as: call-off.")
        SharedBattle.join(campaign).call_off()
        return ["The battle is called off."]
    command = campaign.parse(line)
    if isinstance(command, Call) and needs_another_seat(campaign, command):
        return begin(campaign, command)
    return None


def battle_named(campaign: Campaign, rest: str) -> Call:
    command = campaign.parse(rest) if rest else None
    if not isinstance(command, Call) or not command.procedure.battle:
        raise Refusal(f"Name a kind of battle: {language.BATTLE_VERBS['begin']}.")
    return command


def needs_another_seat(campaign: Campaign, call: Call) -> bool:
    """Whether a call is a battle that would show another seat's secret."""
    return call.procedure.battle and bool(secrets_needed(campaign.view, call))


def begin(campaign: Campaign, call: Call) -> list[str]:
    campaign.refresh()
    form = SharedBattle(call.procedure, campaign, dict(call.texts))
    if form.is_in_the_way(campaign.battle):
        theirs = SharedBattle.join(campaign)
        if theirs.procedure is not call.procedure:
            raise Refusal(f"{theirs.summary()}. Finish that one first, or call it off.")
        return ["Another terminal has begun it already.", *standing(theirs)]
    for field in form.read():
        if field.problem:
            raise field.problem
    form.ask_first_open()
    form.share()
    log_shown(form, [])
    return standing(form)


def answer(form: SharedBattle, typed: str) -> Entry | list[str]:
    """Answer the open question, as if by typing and Enter. A card needs no Enter."""
    were_shown = form.secrets_on_show()
    is_card = form.takes_cards(form.due) and words.fold(typed) not in ("", STOP)
    if "=" in typed:
        is_answered = write_pairs(form, typed)
    elif is_card:
        write(form, f"{form.texts.get(form.due, '')} {typed}".strip())
        is_answered = False
    else:
        if typed and not form.takes_cards(form.due):
            write(form, typed)
        is_answered = True
    if is_answered and enter(form):
        return form.campaign.do(form.finishing())
    form.share()
    log_shown(form, were_shown)
    return standing(form)


def log_shown(form: SharedBattle, were_shown: list[str]) -> None:
    """Log the secrets that a command shows on the shared screen, with no seat's agreement."""
    names = [each for each in form.secrets_on_show() if each not in were_shown]
    campaign = form.campaign
    if names and campaign.viewer.is_host:
        shown = f"the {campaign.rules.secrets_name} of {words.series(names)}"
        campaign.log_look(f"The shared screen shows {shown}, for a battle")


def write_pairs(form: SharedBattle, typed: str) -> bool:
    """Write each KEY=VALUE in its field. Return True if the open question is among them."""
    texts = language.parse_pairs(typed, form.procedure, form.view)
    for key, text in texts.items():
        form.go_to(key.replace("-hits", "-rolls") if key in HITS_KEYS else key)
        if form.key != key and form.other_way():
            form.switch()
        if form.key != key:
            raise Refusal(f"{form.procedure.name} has no use for {key}= here.")
        write(form, text)
    form.key = form.due
    return form.due in texts and not form.takes_cards(form.due)


def write(form: SharedBattle, text: str) -> None:
    form.write(text)
    if form.current and form.current.problem:
        raise form.current.problem


def enter(form: SharedBattle) -> bool:
    is_ready = form.enter()
    if form.wanted:
        raise Question(printed_tables.question(form.view, form.wanted), "cell")
    if form.alarm:
        raise Refusal(form.alarm)
    return is_ready


def standing(form: SharedBattle) -> list[str]:
    lines = [form.summary()]
    narration = form.scene().preview.narration
    lines += [f"  {line}" for line in (*narration.working, *narration.hints)]
    if narration.text:
        lines.append(f"  As it stands: {narration.text}")
    if asking := form.question():
        who = form.view.name(form.owed_by) if form.owed_by else "Anyone"
        so_far = f" ({asking.field.text} so far)" if asking.field.text else ""
        lines.append(f"{who} is to answer: {asking.label}{so_far}. {asking.about}".strip())
    return lines
