"""A shared battle in each of two twin campaigns, with the same answers from the same seats."""

from tests.support.randomplay import random_text
from tests.support.twins import HOST, latest
from tracker.errors import Refusal
from tracker.forms import battle_words
from tracker.forms.shared_battle import SharedBattle
from tracker.rules.general import procedures

MOST_ANSWERS = 8


class TwinBattle:
    """The twins' faction may come to show its secret, but only by its own or the host's word."""

    def __init__(self, twins):
        self.twins = twins
        self.rng = twins.rng
        self.has_owner_spoken = False
        self.compared = 0  # times that the others looked at a battle under way

    def fight(self):
        """Afterwards both campaigns are as they were."""
        twins = self.twins
        length = twins.pair[0].length
        ongoing = twins.pair[0].ongoing
        viewer = self.any_seat()
        table = twins.table(viewer)
        kinds = [one for one in procedures(table).values() if one.battle]
        command = twins.aimed_call(self.rng.choice(kinds), table)
        goes_on = self.say(viewer, f"begin {command}")
        for _ in range(MOST_ANSWERS):
            if not goes_on:
                break
            viewer = self.any_seat()
            goes_on = self.say(viewer, self.any_answer(viewer))
        twins.go_back(length, ongoing)

    def any_seat(self):
        twins = self.twins
        return self.rng.choice([twins.owner, HOST, *self.rng.choices(twins.others, k=4)])

    def any_answer(self, viewer):
        campaign = self.twins.pair[0]
        campaign.viewer = viewer
        form = SharedBattle.join(campaign)
        pick = self.rng.random()
        if pick < 0.4:
            return "answer"
        if pick < 0.5:
            return "answer stop"
        if pick < 0.75:
            return f"answer {random_text(form.current, self.rng)}"
        field = self.rng.choice(form.read())
        return f'answer {field.key}="{random_text(field, self.rng)}"'

    def say(self, viewer, line):
        """True while the battle is under way in both, with no secret shown."""
        twins = self.twins
        twins.played.append((viewer.seat, line))
        told = [reply(campaign, viewer, line) for campaign in twins.pair]
        is_other = viewer in twins.others
        self.has_owner_spoken |= not is_other
        if self.has_owner_spoken and any(map(self.has_stood_by_force, twins.pair)):
            return False
        if is_other:
            assert told[0] == told[1], twins.played[-3:]
        elif type(told[0]) is not type(told[1]):
            return False  # the owner's own secret made one of them a refusal
        for looker in twins.lookers:
            twins.compare(looker, battle_as_seen)
        is_under_way = twins.pair[0].battle is not None
        self.compared += is_under_way
        return is_under_way

    def has_stood_by_force(self, campaign):
        """Whether the faction has, and the other side too. An entry that reveals says so itself."""
        battle = campaign.battle
        if battle is None:
            return self.twins.reveals(campaign.ledger.entry(campaign.length))
        sides = [battle.agreed.get(side) for side in ("attacker", "defender")]
        return all(sides) and any(self.twins.faction in side for side in sides)


def reply(campaign, viewer, line):
    """The lines on where the battle stands, its entry's number, or the words of a refusal."""
    campaign.viewer = viewer
    try:
        done = battle_words.run(campaign, line)
    except Refusal as refusal:
        return str(refusal)
    return done if isinstance(done, list) else done.id


def battle_as_seen(campaign):
    seen = latest(campaign)
    if campaign.battle:
        form = SharedBattle.join(campaign)
        seen += [battle_words.standing(form), form.scene().board, form.remark()]
    return seen
