"""Betrothals, from the talks until the wedding: RB 9.1, SB p. 13."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from tracker import words
from tracker.errors import Refusal
from tracker.games.virgin_queen.combat import captives
from tracker.games.virgin_queen.diplomacy import influence, wars
from tracker.games.virgin_queen.powers import full_game, taking_part
from tracker.games.virgin_queen.royals import mary, roster, wedding_dice
from tracker.games.virgin_queen.state import BETROTHED, ROYALS_NAMED, Betrothal
from tracker.rules import once
from tracker.rules.fields import Choice, Faction, Given, Lookup, Numbers, Text, YesNo
from tracker.rules.odds import Odds
from tracker.rules.procedure import Inputs, procedure
from tracker.state.table import Table

FESTIVITIES = 2


class Ratings(Numbers):
    """The field for the groom's and the bride's ratings, which may be typed together, as in 32."""

    def parse(self, text: str, table: Table, given: Given) -> Any:
        if re.fullmatch("[0-9][0-9]", text.strip()):
            text = ",".join(text.strip())
        return super().parse(text, table, given)


@dataclass
class FreeRoyal(Choice):
    """A choice among the royals who are free to wed, which says why any other is not."""

    lists_names: bool = True

    def parse(self, text: str, table: Table, given: Given) -> Any:
        options = self.options(table, given)
        meant = words.matches(text, roster.names(table, given))
        if len(meant) == 1 and not words.matches(text, options):
            raise Refusal(f"{roster.name(table, meant[0])} {self.why_not(table, meant[0])}.")
        return super().parse(text, table, given)

    def why_not(self, table: Table, key: str) -> str:
        if key in roster.free(table):
            return f"is not a {self.noun}"
        if roster.betrothal_of(table, key):
            return "is already betrothed"
        if table.turn < roster.arrival(table, key):
            return f"arrives on turn {roster.arrival(table, key)}"
        return "is no longer eligible. If that is wrong, correct it with the command royal"


def involves_france(table: Table, given: Given) -> bool:
    return "france" in (given.get("by"), given.get("with_"))


def two_ratings(ratings: Sequence[int]) -> tuple[int, int]:
    if len(ratings) != 2:
        raise Refusal(f"A wedding has two eligibility ratings, not {len(ratings)}.", "ratings")
    return ratings[0], ratings[1]


def match_modifier(
    grooms_power: str | None, brides_power: str | None, ratings: Sequence[int], festivities: bool
) -> int:
    """Add up a wedding's modifier. Within one power only the higher rating counts (RB 21.1)."""
    his, hers = two_ratings(ratings)
    within_one_power = grooms_power is not None and grooms_power == brides_power
    modifier = max(his, hers) if within_one_power else his + hers
    if festivities:
        modifier += FESTIVITIES
    return modifier


def modifier_of(couple: Betrothal) -> int:
    return match_modifier(couple.by, couple.with_, couple.ratings, couple.festivities)


def couple_name(table: Table, couple: Betrothal) -> str:
    return couple.names or table.names((couple.by, couple.with_))


def couples_where(table: Table, fits: Callable[[Betrothal], bool]) -> dict[str, str]:
    queue = BETROTHED.all(table)
    return {number: couple_name(table, each) for number, each in queue.items() if fits(each)}


def couples(table: Table, given: Given) -> dict[str, str]:
    return couples_where(table, lambda couple: True)


def named_couple(table: Table, groom: str, bride: str, ratings: Sequence[int]) -> Betrothal:
    by, with_ = roster.powers_of(table, groom, bride)
    names = f"{roster.name(table, groom)} and {roster.name(table, bride)}"
    return Betrothal(by, with_, two_ratings(ratings), names, False, table.turn, (groom, bride))


def objections(table: Table, couple: Betrothal) -> list[str]:
    """List the reasons why the rules forbid a match."""
    found = []
    if "ottoman" in (couple.by, couple.with_):
        found.append("The Ottoman has no royals.")
    if wars.at_war(table, couple.by, couple.with_):
        found.append(f"{table.names((couple.by, couple.with_))} must make peace for this match.")
    for family, members in (("Valois", roster.VALOIS), ("Hapsburgs", roster.HAPSBURGS)):
        if couple.royals and set(couple.royals) <= set(members):
            found.append(f"Two {family} may not marry.")
    if "mary" in couple.royals and mary.status(table) == "captured":
        found.append("Mary may not marry while England holds her.")
    for key in couple.royals:
        name = roster.name(table, key)
        if captives.captor(table, name):
            found.append(f"{name} may not be betrothed while he is a captive.")
    return found


def influence_payer(table: Table, couple: Betrothal) -> str | None:
    """Name the power that pays 1 influence for a royal of the inactive Holy Roman (SB p. 13)."""
    powers = {couple.by, couple.with_}
    if "holy-roman" not in powers or "holy-roman" in taking_part(table):
        return None
    return next(iter(powers - {"holy-roman"}), None)


def announce(table: Table, couple: Betrothal) -> None:
    """Queue a couple for the marriage phase, and charge any influence that the match costs."""
    for objection in objections(table, couple):
        table.warn(objection)
    BETROTHED.add(table, value=couple)
    table.say(
        f"{couple_name(table, couple)} are betrothed, and will roll at {modifier_of(couple):+}"
    )
    payer = influence_payer(table, couple)
    if payer and influence.influence_on(table, payer, "holy-roman"):
        influence.add_influence(table, payer, "holy-roman", -1)
    elif payer:
        table.warn(f"A Holy Roman royal costs 1 influence, and {table.name(payer)} has none there.")


def free_among(kind: str) -> Lookup[dict[str, str]]:
    """Offer the free royals of the printed table "grooms" or "brides"."""

    def options(table: Table, given: Given) -> dict[str, str]:
        free = roster.free(table)
        return {key: roster.in_full(table, key) for key in table.row_names(kind) if key in free}

    return options


def chosen(given: Given) -> list[str]:
    return [given[role] for role in ("groom", "bride") if role in given]


def present_ratings(table: Table, given: Given) -> list[int] | None:
    both = chosen(given)
    return [roster.rating(table, key) for key in both] if len(both) == 2 else None


def ratings_in_doubt(table: Table, given: Given) -> bool:
    return any(roster.is_in_doubt(table, key) for key in chosen(given))


def is_by_name(table: Table, given: Given) -> bool:
    return "groom" in given


def is_by_rating(table: Table, given: Given) -> bool:
    return "groom" not in given


class Betroth(Inputs):
    """Two royals by their names, or else by their powers and ratings."""

    groom: Annotated[
        str | None,
        FreeRoyal(
            "Groom",
            free_among("grooms"),
            "groom",
            stop=True,
            help="Leave it empty to give powers and ratings",
        ),
    ] = None
    bride: Annotated[str, FreeRoyal("Bride", free_among("brides"), "bride", when=is_by_name)]
    by: Annotated[str, Faction("Groom's power", when=is_by_rating)]
    with_: Annotated[str, Faction("Bride's power", when=is_by_rating)]
    ratings: Annotated[
        list[int],
        Ratings(
            "Eligibility",
            high=9,
            fill=present_ratings,
            stop_if=ratings_in_doubt,
            help="His and hers, as in 32",
        ),
    ]
    names: Annotated[str, Text("Names", 60, stop=True, when=is_by_rating, help="Optional")] = ""
    festivities: Annotated[bool, YesNo("Festivities", when=involves_france, help="+2")] = False

    def couple(self, table: Table) -> Betrothal:
        if self.groom:
            return named_couple(table, self.groom, self.bride, self.ratings)
        ratings = two_ratings(self.ratings)
        return Betrothal(self.by, self.with_, ratings, self.names, self.festivities, table.turn)


def betrothal_odds(table: Table, given: Betroth) -> Odds:
    couple = given.couple(table)
    return wedding_dice.odds(table, modifier_of(couple), couple.royals)


@procedure("Betrothal", offered=full_game, odds=betrothal_odds, synonyms=("match",))
def betroth(table: Table, given: Betroth) -> None:
    """Betroths two royals. With their names, their ratings, dice and bonuses follow."""
    agree_match(table, given.couple(table))


def agree_match(table: Table, couple: Betrothal) -> None:
    if couple.royals:
        keep_ratings(table, couple)
    announce(table, couple)
    if "mary" in couple.royals:
        number = roster.betrothal_of(table, "mary")
        table.follow_up(f"wedding-{number}", "Mary weds at once", "wedding", which=number)


def keep_ratings(table: Table, couple: Betrothal) -> None:
    """Record a named couple's ratings, and show each royal's bonus."""
    if roster.GONE in couple.ratings:
        raise Refusal("A royal who is free to wed is rated 1 or more.", "ratings")
    ROYALS_NAMED.set(table, to=True)
    for key, rating in zip(couple.royals, couple.ratings, strict=True):
        if rating != roster.rating(table, key) or not roster.has_known_rating(table, key):
            roster.set_rating(table, key, rating)
        table.show(f"{roster.name(table, key)}: {roster.printed(table, key).bonus}")


def french_couples(table: Table, given: Given) -> dict[str, str]:
    return couples_where(table, lambda couple: "france" in (couple.by, couple.with_))


def couple_among(waiting: Lookup[dict[str, str]]) -> Choice:
    """Make a field that picks a couple, and fills itself in when there is only one."""

    def only(table: Table, given: Given) -> str | None:
        numbers = list(waiting(table, given))
        return numbers[0] if len(numbers) == 1 else None

    return Choice("Couple", waiting, "such couple", fill=only)


class Festivities(Inputs):
    which: Annotated[str, couple_among(french_couples)] = ""


def picked(table: Table, which: str, waiting: Mapping[str, str], if_none: str) -> Betrothal:
    """Look up the couple that `which` names. Refuse with `if_none` when no couple is waiting."""
    if not waiting:
        raise Refusal(if_none)
    if not which:
        choices = words.series([f"{number} ({names})" for number, names in waiting.items()], "or")
        raise Refusal(f"Say which couple: {choices}.", "which")
    return BETROTHED.all(table)[which]


@procedure("Wedding festivities", offered=full_game)
def festivities(table: Table, given: Festivities) -> None:
    """Adds France's +2 to a wedding that is already agreed."""
    waiting = french_couples(table, {})
    couple = picked(table, given.which, waiting, "No French royal is betrothed.")
    key = f"festivities/{given.which}"
    once.record(table, key, "The +2 for festivities", field="which", already=couple.festivities)
    couple = replace(couple, festivities=True)
    BETROTHED.set(table, number=given.which, to=couple)
    names = couple_name(table, couple)
    table.say(f"France holds festivities for {names}, who will roll at {modifier_of(couple):+}")
