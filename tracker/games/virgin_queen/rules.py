"""Virgin Queen's turn: the set-up, who acts, and the upkeep as play passes."""

from tracker import words
from tracker.games.virgin_queen import (
    cards,
    court,
    diplomacy,
    espionage,
    impulses,
    interception,
    land,
    naval,
    notes,
    piracy,
    points,
    powers,
    religion,
    victory,
)
from tracker.rules.game import Report, Rules
from tracker.state import paths
from tracker.state.setup import Step
from tracker.state.table import Table, Term

WARS = {
    "campaign": ["ottoman/spain", "england/france"],
    "tournament": ["ottoman/spain", "france/protestant"],
    "tutorial": ["ottoman/spain"],
}
MINOR_ALLIES = {
    "campaign": {"papacy": "spain", "scotland": "france"},
    "tournament": {"papacy": "spain", "venice": "spain", "scotland": "protestant"},
    "tutorial": {"papacy": "spain"},
}
BONUSES = {
    "campaign": [],
    "tournament": [
        ("ottoman", "artists", 1),
        ("england", "virgin-queen", 2),
        ("england", "piracy", 1),
        ("france", "paris", 2),
        ("france", "valois", 1),
        ("protestant", "artists", 2),
    ],
    "tutorial": [("ottoman", "fortresses", 2)],
}
RESETS = {
    "winter.piracy": ("piracies",),
    "winter.espionage": ("assassinations",),
    "patronage.scientists": ("artists", "scientists"),
}
CLEARED = {
    "winter.alliances": powers.ALLIANCE,
    "winter.piracy": piracy.ZONE,
    "winter.diplomacy": diplomacy.RESOLVED,
}


class VirginQueen(Rules):
    edition = 2
    procedures = (
        land.field,
        land.assault,
        naval.naval,
        piracy.piracy,
        piracy.world_piracy,
        piracy.treasure_fleet,
        interception.interception,
        impulses.play,
        impulses.home_card,
        impulses.spend,
        impulses.impulse,
        points.award,
        religion.conversion,
        religion.rebellion,
        diplomacy.influence,
        diplomacy.minor_status,
        court.sponsor,
        espionage.intelligence,
        espionage.assassination,
        espionage.catholic_rebellion,
        diplomacy.war,
        diplomacy.peace,
        diplomacy.alliance,
        diplomacy.ransom,
        diplomacy.activate,
        court.betroth,
        court.wedding,
        court.patronage,
        cards.ruler,
        cards.key_cards,
        religion.league,
        points.virgin_queen,
        points.awards,
        points.preference,
        points.reveal,
        victory.catholic_victory,
    )

    def open(self, table: Table) -> None:
        scenario = table.setup.scenario.id
        for war in WARS[scenario]:
            table.put(powers.WAR + war, True)
        for minor, ally in MINOR_ALLIES[scenario].items():
            table.put(diplomacy.MINOR_ALLY + minor, ally)
        for power, source, vp in BONUSES[scenario]:
            points.grant(table, power, source, vp)
        for power in diplomacy.seatless(table, {}):
            table.set(power, "home", 0)
            if power == "ottoman":
                diplomacy.activate_for(table, power, "england")
        for power in table.factions if table.option("hands") == "yes" else ():
            table.set(power, "hand", 0)

    def last_turn(self, table: Table) -> int:
        agreed, last = table.option("last-turn"), table.setup.scenario.last_turn
        return min(int(agreed), last) if agreed.isdigit() else last

    def due(self, table: Table, step: Step) -> bool:
        if step.id == "marriage.queen":
            return points.queen_may_score(table)
        return step.id != "winter.league" or not table.get(religion.LEAGUE)

    def actors(self, table: Table, step: Step) -> list[str]:
        if step.id == "action" == table.step.id:
            return [impulses.whose(table)]
        return ["england"] if step.id == "marriage.queen" else []

    def order(self, table: Table) -> list[str]:
        return powers.taking_part(table)

    def enter(self, table: Table, step: Step) -> None:
        if step.id == "action":
            victory.check_sudden(table)

    def stay(self, table: Table, step: Step) -> bool:
        return step.id == "action" and impulses.take_pass(table)

    def leave(self, table: Table, step: Step) -> None:
        for track in RESETS.get(step.id, ()):
            for power in table.factions:
                table.set(power, track, 0)
        if step.id in CLEARED:
            table.clear(CLEARED[step.id])
        if step.id == "draw.deal":
            cards.deal(table)
        elif step.id == "action":
            victory.check_sudden(table)
        elif step.id == "victory.check":
            self.check(table, last=table.turn >= self.last_turn(table))
        else:
            self.owe_skipped(table, step)

    def owe_skipped(self, table: Table, step: Step) -> None:
        if step.id == "marriage.weddings":
            for key, names in court.couples(table, {}).items():
                table.owe(f"wedding-{key}", f"The wedding of {names}", "wedding", which=key)
        elif step.stage == "patronage":
            for key, name in court.waiting(table, step.id.endswith("scientists")).items():
                table.owe(f"patronage-{key}", f"The roll for {name}", "patronage", which=key)
        elif step.id == "marriage.queen" and not table.did("virgin-queen"):
            table.owe(f"queen-{table.turn}", f"Turn {table.turn}'s Virgin Queen VP", "virgin-queen")
        elif step.id == "victory.awards" and not table.did("awards"):
            text = f"Turn {table.turn}'s Paris and Central Europe"
            table.owe(f"awards-{table.turn}", text, "awards")

    def check(self, table: Table, last: bool) -> None:
        for power in diplomacy.seatless(table, {}):
            diplomacy.settle_ally(table, power)
        if owed := len(table.under(paths.OWED)):
            table.warn(f"{words.count(owed, 'thing')} still owed (o) may change these totals.")
        victory.check_turn(table, last)

    def adjust(self, table: Table, faction: str, track: str, value: int | str) -> bool:
        if track == "unrest" and isinstance(value, int):
            table.add(faction, "keys", table.count(faction, track) - value)
        return False

    def terms(self, table: Table, faction: str, track: str) -> list[Term]:
        return (points.vp_terms if track == "vp" else points.bonus_terms)(table, faction)

    def score(self, table: Table) -> None:
        self.check(table, last=True)

    def rescore(self, table: Table) -> None:
        victory.check_again(table)

    def totals(self, table: Table) -> dict[str, int]:
        return {power: table.count(power, "vp") for power in victory.contenders(table)}

    def advice(self, table: Table) -> list[str]:
        return notes.advice(table)

    def notes(self, table: Table) -> list[str]:
        return notes.standing(table)

    def leader(self, table: Table) -> str:
        return f"{super().leader(table)} of {victory.winning_vp(table)} VP"

    def reports(self, table: Table) -> list[Report]:
        return notes.reports(table)
