"""Who meets the conditions for control of an area (SPI 19.1, and 20, 24.10 and 25.2)."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tracker import words
from tracker.games.conquistador.areas import areas, settlements
from tracker.games.conquistador.areas.areas import has
from tracker.games.conquistador.economy import furs
from tracker.games.conquistador.natives import relations
from tracker.state.table import Table

LEAST_COLONISTS = 3
LEAST_SETTLEMENTS = 2
SOLDIERS_FOR_EACH_RIVAL = 3  # which is three quarters of all
RULE = (
    "Control takes 3 colonists in 2 settlements, half of all the colonists there, "
    "3 soldiers for each rival soldier, and the only port."
)


@dataclass
class Claim:
    """How one nation stands towards control of one area."""

    needs: list[str] = field(default_factory=list)  # what it certainly lacks
    doubts: list[str] = field(default_factory=list)  # questions that the players have not answered
    risks: list[str] = field(default_factory=list)  # the least changes that would undo it


class Verdict(NamedTuple):
    holder: str | None  # who certainly controls the area
    candidates: list[str]  # or else who may, depending on what is not known
    by_furs: bool = False


def more(number: int, noun: str) -> str:
    return f"one more {noun}" if number == 1 else f"{number} more {noun}s"


def check_units(table: Table, nation: str, parts: tuple[str, ...], claim: Claim) -> None:
    """Check for three colonists, half of all colonists, and three quarters of all soldiers."""
    colonists = {
        each: sum(settlements.settlers(table, each, part) for part in parts)
        for each in table.factions
    }
    own = colonists.pop(nation)
    short = max(LEAST_COLONISTS, sum(colonists.values())) - own
    if short > 0:
        claim.needs.append(more(short, "colonist"))
    elif short == 0:
        claim.risks.append("one colonist fewer")
    troops = {
        each: sum(has(table, each, "troops", part) for part in parts) for each in table.factions
    }
    own = troops.pop(nation)
    short = SOLDIERS_FOR_EACH_RIVAL * sum(troops.values()) - own
    if short > 0:
        claim.needs.append(more(short, "soldier"))
    elif short + SOLDIERS_FOR_EACH_RIVAL > 0:
        claim.risks.append("one more rival soldier")


def check_settlements(table: Table, nation: str, parts: tuple[str, ...], claim: Claim) -> None:
    counts = [settlements.count(table, nation, part) for part in parts]
    least = sum(each.least for each in counts)
    most = sum(each.most for each in counts)
    if most < LEAST_SETTLEMENTS:
        claim.needs.append(more(LEAST_SETTLEMENTS - most, "settlement"))
    elif least < LEAST_SETTLEMENTS:
        claim.doubts.append("it has two settlements")
    elif most == LEAST_SETTLEMENTS:
        claim.risks.append("one settlement fewer")


def has_port(table: Table, nation: str, parts: tuple[str, ...]) -> bool | None:
    found = {settlements.has_port(table, nation, part) for part in parts}
    if True in found:
        return True
    return None if None in found else False


def check_ports(table: Table, nation: str, area: str, claim: Claim) -> None:
    """Check for a port of its own, if there is a coast, and for none of a rival's."""
    ports = {each: has_port(table, each, areas.parts_of(area)) for each in table.factions}
    own = ports.pop(nation)
    coast = True if area == areas.WHOLE_CARIBBEAN else settlements.has_coast(table, area)
    if own is False and coast:
        claim.needs.append("a port")
    elif not own and coast is not False:
        claim.doubts.append("it has a port" if own is None else "the area has no coast")
    for rival, port in ports.items():
        if port:
            claim.needs.append(f"the removal of {table.name(rival)}'s port")
        elif port is None:
            claim.doubts.append(f"{table.name(rival)} has no port")
    if coast:
        claim.risks.append("a rival's port")


def claim_of(table: Table, nation: str, area: str) -> Claim:
    claim = Claim()
    parts = areas.parts_of(area)
    check_units(table, nation, parts, claim)
    check_settlements(table, nation, parts, claim)
    check_ports(table, nation, area, claim)
    if any(areas.has_free_town(table, part) for part in parts):  # 20
        claim.needs.append("every Spanish town")
    return claim


def claims(table: Table, area: str) -> dict[str, Claim]:
    """Return the claim of each nation that has colonists in the area."""
    return {
        nation: claim_of(table, nation, area)
        for nation in table.order
        if any(settlements.settlers(table, nation, part) for part in areas.parts_of(area))
    }


def sole_fur_trader(table: Table, area: str) -> str | None:
    """Return the nation that trades for furs and is the natives' only ally, as far as is known."""
    allies = relations.allies(table, area)
    if area not in table.printed("furs").rows or len(allies) != 1:
        return None
    [(nation, points)] = allies.items()
    has_them_all = points >= (relations.known_level(table, area) or 0)
    return nation if has_them_all and furs.trades(table, nation, area) else None


def verdict(table: Table, area: str) -> Verdict:
    """Say who controls an area. If two meet the conditions, neither does (SPI 19.0)."""
    possible = {nation: each for nation, each in claims(table, area).items() if not each.needs}
    certain = [nation for nation, each in possible.items() if not each.doubts]
    if len(certain) > 1:
        return Verdict(None, [])
    if certain and len(possible) == 1:
        return Verdict(certain[0], [])
    trader = sole_fur_trader(table, area)  # 24.10
    if trader is None:
        return Verdict(None, list(possible))
    if set(possible) <= {trader} and relations.known_level(table, area) is not None:
        return Verdict(trader, [], by_furs=True)
    return Verdict(None, list(dict.fromkeys([*possible, trader])))


def describe_doubts(claim: Claim) -> str:
    """Join a claim's doubts, as in "if it has two settlements and a port"."""
    text = f"if {words.series(claim.doubts)}"
    return text.replace(", it has", " and").replace(" and it has", " and")


def conditions(table: Table, area: str, nation: str) -> str:
    """Say on what a candidate's control depends, as in "if it has a port"."""
    claim = claim_of(table, nation, area)
    if not claim.needs and claim.doubts:
        return describe_doubts(claim)
    if claim.needs and relations.known_level(table, area) is None:
        return "if all the natives are its allies"
    return "if no other nation meets the conditions"
