"""Two campaigns that get the same random play, but for what one faction keeps secret."""

import re
from functools import partial

from tests.support.everything import draw_history, draw_table
from tests.support.memory import MemoryFile, new_campaign
from tests.support.randomplay import random_call, random_command, random_text
from tracker.campaigns.campaign import Campaign
from tracker.commands.language import Call
from tracker.errors import Refusal, Requested, Sealed
from tracker.loaded import play
from tracker.rules.general import GENERAL, procedures
from tracker.state.viewer import Viewer
from tracker.views import correction, log, requests, summary

HOST = Viewer()
NO_CARD = "none"  # everyone at a table sees that nothing was put down
ON_THE_BOARD = ("track/", "away/")


class Twins:
    def __init__(self, game, faction, rng):
        self.rng = rng
        self.faction = faction
        first = new_campaign(game)
        self.pair = [first, Campaign(MemoryFile(first.ledger.document.first(0)))]
        self.owner = Viewer(first.view.seat(faction))
        seats = [Viewer(seat.id) for seat in first.setup.seats]
        self.others = [seat for seat in seats if seat != self.owner]
        self.lookers = [*self.others, Viewer(watch=True), HOST]
        self.secretive = set()  # the procedures that have been seen to touch a secret
        self.played = []
        self.compared = 0  # commands of other seats, made while the secrets differed
        self.requests = 0  # that were made or answered

    @property
    def differ(self):
        return self.pair[0].ledger.state != self.pair[1].ledger.state

    def table(self, viewer):
        self.pair[0].viewer = viewer
        return self.pair[0].view

    # Commands

    def secret_change(self, faction):
        tracks = [track for track in self.pair[0].setup.tracks_of(faction) if track.secret]
        if not tracks:
            return f"private by={faction} text=plan {self.rng.randint(1, 9)}"
        track = self.rng.choice(tracks[-2:])  # few, so that changes fall on one another
        return self.with_any_value(
            faction, track, "=" if track.choices else self.rng.choice("==+-")
        )

    def with_any_value(self, faction, track, sign="="):
        value = self.rng.choice(track.choices or [1, 1, 1, 2, 4, 8])
        return f"{faction} {track.id} {sign}{value}"

    def plain_command(self, table):
        """Most are of the kinds that have to do with secrets, whichever those turn out to be."""
        pick = self.rng.random()
        if pick < 0.15:
            return self.secret_change(self.rng.choice([self.faction] * 12 + [*table.factions]))
        if pick < 0.7:
            return self.secretive_call(table)
        return random_command(table, self.rng)

    def secretive_call(self, table):
        known = [one for one in procedures(table).values() if one.id in self.secretive]
        return self.aimed_call(self.rng.choice(known), table)

    def aimed_call(self, one, table):
        """It mostly names the faction or a secret of it. A force may come with no numbers."""
        tracks = table.setup.tracks_of(self.faction)
        names = [self.faction, *(track.id for track in tracks if track.secret)]
        for _ in range(4):
            command = random_call(one, table, self.rng)
            if any(name in command for name in names):
                break
        if one.battle:
            return re.sub(r":\d", lambda found: self.rng.choice(["", found[0]]), command)
        return command

    def find_secretive(self):
        """Tries every procedure with the secrets sealed, so that a new one needs no listing."""
        table = self.table(HOST)
        for one in (*table.rules.procedures, *GENERAL):
            if any(field.secret for field in one.keys(table).values()):
                self.secretive.add(one.id)
            for _ in range(6 if one.offered(table) else 0):
                trial = table.scratch()
                try:
                    play(trial, self.pair[0].parse(self.aimed_call(one, table)))
                except Sealed:
                    self.secretive.add(one.id)
                except Refusal:
                    continue
                if trial.narration.wrote_to:
                    self.secretive.add(one.id)

    def any_command(self, table):
        ledger = self.pair[0].ledger
        pick = self.rng.random()
        if pick < 0.68 or not ledger.done:
            return self.plain_command(table)
        if pick < 0.72:
            return self.rng.choice(["undo", "undo 2", "redo"])
        recent = ledger.done[-12:]
        weights = [4 if self.concerns_secrets(ledger.entry(each)) else 1 for each in recent]
        [number] = self.rng.choices(recent, weights)
        verb = self.rng.choice(["void", "amend", "revise", "insert"])
        if verb == "void" or (verb == "revise" and self.rng.random() < 0.5):
            return f"{verb} {number}"
        return f"{verb} {number} {self.plain_command(table)}"

    def concerns_secrets(self, entry):
        return entry.kind == "do" and self.faction in (*entry.factions, *(entry.secret or ()))

    def twin_of(self, command, table):
        """The same command, with other values where they are the faction's secret."""
        lead, command = re.fullmatch(r"((?:amend|revise|insert) \d+ )?(.*)", command).groups("")
        try:
            parsed = self.pair[0].parse(command)
        except Refusal:
            return lead + command
        if isinstance(parsed, Call):
            fields, given = parsed.procedure.read(table, parsed.texts)
            secret = [each for each in fields if each.field.secret and each.text]
            by = parsed.texts.get("by") if lead else given.get("by")  # another may have acted then
            if secret and by == self.faction:
                texts = {each.key: self.other_text(each) for each in secret}
                command = str(Call(parsed.procedure, {**parsed.texts, **texts}))
        elif (where := getattr(parsed, "track", None)) and where[0] == self.faction:
            track = table.setup.track(where[1])
            if track.secret:
                sign = re.findall(r"[=+-]", command)[-1]
                command = self.with_any_value(self.faction, track, sign)
        return lead + command

    def other_text(self, field):
        if ":" in field.text:  # a force: the same names, with other numbers
            return re.sub(r"\d+", lambda _: str(self.rng.randint(1, 4)), field.text)
        other = random_text(field, self.rng)
        return field.text if NO_CARD in (field.text, other) else other

    # Playing

    def begin(self):
        for track in self.pair[0].setup.tracks_of(self.faction):
            if track.secret and track.optional:
                self.do(self.owner, *(self.with_any_value(self.faction, track) for _ in self.pair))
        self.do(self.owner, *(f"private by={self.faction} text={x}" for x in ("north", "south")))
        self.find_secretive()

    def step(self):
        viewer = self.rng.choice([self.owner, HOST, *[self.rng.choice(self.others)] * 2])
        table = self.table(viewer)
        command = "undo" if table.finished else self.any_command(table)
        if viewer in self.others and command.startswith(("revise", "amend", "void", "insert")):
            self.compare(viewer, partial(previews, command=command))
        may_differ = viewer not in self.others and self.rng.random() < 0.8
        self.do(viewer, command, self.twin_of(command, table) if may_differ else command)
        if self.pair[0].open_requests() and self.rng.random() < 0.4:
            self.answer_request()

    def answer_request(self):
        """The shared screen agrees, or else any seat refuses or withdraws."""
        if self.rng.random() < 0.5:
            self.do(HOST, "agree", "agree")
        else:
            self.do(self.rng.choice([self.owner, *self.others]), "refuse", "refuse")

    def do(self, viewer, *commands):
        self.played.append((viewer.seat, *commands))
        length = self.pair[0].length
        ongoing = self.pair[0].ongoing
        awaited = self.pair[0].waiting_for()
        results = [attempt(*each, viewer) for each in zip(self.pair, commands, strict=True)]
        entries = [each for each in results if not isinstance(each, str)]
        done = [each for each in entries if each.kind == "do"]
        self.secretive |= {each.procedure for each in done if each.secret or each.reveals}
        is_revealed = any(map(self.reveals, entries))
        is_other = viewer in self.others
        if (
            len(entries) == 2 and not is_revealed
        ):  # whose secrets it holds decides who may correct it
            owners = [sorted(each.secret or ()) for each in entries if each.kind == "do"]
            assert owners[:1] == owners[1:], self.played[-1]

        if is_other:
            self.compared += self.differ
            if len(entries) < 2:
                assert results[0] == results[1], self.played[-1]
            else:
                self.check_rights(entries[0], bool(awaited))
        if len(entries) == 2 and is_revealed and entries[0].kind in ("do", "redo"):
            count = len(entries[0].targets) or 1
            for campaign in self.pair:
                campaign.viewer = HOST
                campaign.do(f"undo {count}")
        elif len(entries) == 1 or is_revealed or (not is_other and self.board_differs(entries)):
            self.go_back(length, ongoing)
        is_request = any(str(each).startswith("Request") for each in results)
        self.requests += is_request
        if not entries and not is_other and self.is_refused_in_one(results):
            self.go_back(length, ongoing)
        if entries or is_request:
            self.compare(self.rng.choice(self.lookers), latest)

    def is_refused_in_one(self, results):
        """An owner's command may be allowed with one of its secrets, and not with the other."""
        return results[0].startswith("Request") != results[1].startswith("Request")

    def reveals(self, entry):
        return any(self.faction in each.reveals for each in (entry, *entry.revised))

    def check_rights(self, entry, was_awaited):
        """Only upkeep, and sealed choices as they turn up, touch the secrets of another."""
        is_upkeep = entry.command.startswith("next") or self.pair[0].view.finished
        if entry.kind == "do" and not (is_upkeep or was_awaited):
            assert self.faction not in (entry.secret or ()), self.played[-1]
        if entry.kind == "do" and not (is_upkeep or was_awaited):
            assert self.faction not in entry.reveals, self.played[-1]

    def board_differs(self, entries):
        """An owner's own move may rest on its secret, as when a general loses his last troop."""
        if not entries:
            return False
        one, other = (
            [on_board(x) for x in (each, *each.revised) if on_board(x)] for each in entries
        )
        kept = [campaign.masked(campaign.ledger.state).values.masked for campaign in self.pair]
        return one != other or kept[0] != kept[1]

    def go_back(self, length, ongoing):
        self.played.append("taken back")
        files = [MemoryFile(each.ledger.document.first(length)) for each in self.pair]
        for file, old in zip(files, self.pair, strict=True):
            file.ongoing.write(ongoing)
            file.store = old.file.store
        self.pair = [Campaign(file) for file in files]

    # Looking

    def compare(self, viewer, look):
        seen = []
        for campaign in self.pair:
            campaign.viewer = viewer
            seen.append([re.sub(r" at 0x\w+", "", repr(each)) for each in look(campaign)])
        for one, other in zip(*seen, strict=True):
            assert one == other, (viewer, self.played[-3:])


def attempt(campaign, command, viewer):
    """Its entry, or the words of its refusal."""
    campaign.viewer = viewer
    try:
        return campaign.do(command)
    except Requested as request:
        return str(request)
    except Refusal as refusal:
        return f"{refusal} ({refusal.field})"


def on_board(entry):
    return sorted(effect for effect in entry.effects if effect[0].startswith(ON_THE_BOARD))


def read_line(campaign, number):
    line = log.line(campaign, number)
    return line.json(), log.caption(campaign, line.entry)


def latest(campaign):
    """Quick enough for every command."""
    numbers = range(max(1, campaign.length - 14), campaign.length + 1)
    lines = [read_line(campaign, number) for number in numbers]
    return [summary.summary(campaign), requests.lines(campaign), *lines]


def previews(campaign, command):
    try:
        plan = campaign.plan(campaign.parse(command))
        prospect = correction.prospect(campaign, plan)
    except Refusal as refusal:
        return [str(refusal)]
    return [
        prospect,
        plan.need and (plan.need.text, plan.need.details),
        sorted(prospect.table.state.items()),
    ]


def everything(campaign):
    return [*draw_table(campaign.view), *draw_history(campaign)]
