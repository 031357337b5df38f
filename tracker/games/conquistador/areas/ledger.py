"""The ledger of areas in words: natives, each nation's holdings and yield, and control."""

from tracker import words
from tracker.forces.writing import counted
from tracker.games.conquistador.areas import areas, claims, control, settlements
from tracker.games.conquistador.areas.control import POINTS_PER_AREA
from tracker.games.conquistador.economy import income
from tracker.games.conquistador.natives import relations
from tracker.games.conquistador.spain import gazetteer, holding
from tracker.rules.game import LedgerLine
from tracker.state.table import Table


def describe_settlements(table: Table, nation: str, area: str) -> list[str]:
    """Write what is known of the settlements and port, and nothing of what is not."""
    parts = []
    known = settlements.count(table, nation, area)
    if known.least == known.most and known.colonists > 1:
        parts.append(words.count(known.least, "settlement"))
    elif known.least > 1:
        parts.append(f"{known.least}+ settlements")
    port = settlements.has_port(table, nation, area)
    if port is not None and settlements.could_have_port(table, nation, area):
        parts.append("port" if port else "no port")
    return parts


def holdings(table: Table, nation: str, area: str) -> list[str]:
    names = table.setup.game.unit_names
    held = areas.holdings(table, nation, area)
    parts = [counted(count, column, names) for column, count in held.items()]
    parts += describe_settlements(table, nation, area)
    for town in holding.held_by(table, nation):
        if gazetteer.area_of(table, town) == area:
            weak = " too weakly" if holding.is_too_weak(table, town) else ""
            parts.append(f"holds {gazetteer.name(table, town)}{weak}")
    return parts


def describe(table: Table, nation: str, area: str) -> str:
    return ", ".join(holdings(table, nation, area)) or "nothing"


def describe_control(table: Table, area: str, doubts: dict[str, list[str]]) -> str:
    if nation := control.holder(table, area):
        return f"{table.name(nation)} controls it"
    if area in doubts:
        return f"{words.series(map(table.name, doubts[area]), 'or')} may control it"
    return "nobody controls it"


def control_line(area: str, text: str) -> LedgerLine:
    return LedgerLine("", text, "control", {"area": area})


def prospects(table: Table, area: str, doubts: dict[str, list[str]]) -> list[LedgerLine]:
    """Say why the area's holder has it, and what would win or lose it."""
    found = []
    holder = control.holder(table, area)
    if control.is_set_by_hand(table, area):
        needs = control.unmet(table, area, holder) if holder else []
        but = f", but by the ledger it needs {words.series(needs)}" if needs else ""
        return [control_line(area, f"Control was set by hand{but}.")]
    if holder and claims.verdict(table, area).by_furs:
        found.append(f"{table.name(holder)} has it by its furs, while all the natives are allies.")
    every_claim = claims.claims(table, area)
    for nation, claim in every_claim.items():
        name = table.name(nation)
        if nation != holder and claim.needs:
            also = f", {claims.describe_doubts(claim)}" if claim.doubts else ""
            found.append(
                f"{name} needs {words.series(claim.needs)} for {POINTS_PER_AREA} VP{also}."
            )
        elif nation == holder and not claim.needs and claim.risks:
            found.append(f"{name} would lose it with {words.series(claim.risks, 'or')}.")
    if any(claim.needs for claim in every_claim.values()):
        found.append(claims.RULE)
    remarks = [LedgerLine("", text) for text in found]
    if area in doubts:
        question = f"Who controls it? {control.describe_doubt(table, area, doubts[area])}"
        remarks.insert(0, control_line(area, question))
    return remarks


def nation_lines(table: Table, area: str, yields: dict[tuple[str, str], int]) -> list[LedgerLine]:
    lines = []
    for nation in table.order:
        for part in areas.parts_of(area):
            said = holdings(table, nation, part)
            if not said:
                continue
            if ducats := yields.get((nation, part)):
                said.append(f"yields {ducats}")
            if part in relations.areas_open_to_attack(table, nation):
                said.append("may attack the natives")
            where = "" if part == area else f"{areas.name(table, part)}{natives_of(table, part)}: "
            texts = {"by": nation, "area": part}
            lines.append(LedgerLine(table.name(nation), where + ", ".join(said), "sheet", texts))
    return lines


def natives_of(table: Table, area: str) -> str:
    level = None if area == areas.WHOLE_CARIBBEAN else relations.known_level(table, area)
    return f" (natives {level})" if level else ""


def occupied_areas(table: Table) -> set[str | None]:
    """Find the areas where any nation has something on its sheet, or holds a town."""
    found: set[str | None] = set()
    for nation in table.factions:
        found.update(gazetteer.area_of(table, town) for town in holding.held_by(table, nation))
        for column in areas.sheet_columns(table, {}):
            found.update(table.by_row(nation, f"area-{column}"))
    return found


def lines(table: Table, in_full: bool) -> list[LedgerLine]:
    """List the areas in use. In full, add what would win or lose each, and then the empty areas."""
    doubts = control.in_doubt(table)
    yields = income.yields(table)
    occupied = occupied_areas(table)
    in_use: list[LedgerLine] = []
    empty: list[LedgerLine] = []
    for area, name in areas.whole_areas(table).items():
        title = name + natives_of(table, area)
        is_occupied = not occupied.isdisjoint(areas.parts_of(area))
        of_nations = nation_lines(table, area, yields) if is_occupied else []
        texts = {} if area == areas.WHOLE_CARIBBEAN else {"area": area}
        if of_nations or control.is_set_by_hand(table, area):
            heading = f"{title}: {describe_control(table, area, doubts)}"
            in_use += [LedgerLine(heading, "", "sheet", texts), *of_nations]
            if in_full:
                in_use += prospects(table, area, doubts)
        elif in_full:
            empty.append(LedgerLine(title, "", "sheet", texts))
    return in_use + empty


def near_misses(table: Table) -> dict[str, list[str]]:
    """Say, by nation, where it lacks just one unit, settlement or port for control."""
    found: dict[str, list[str]] = {}
    for area, verdict in control.verdicts(table).items():
        for nation, claim in claims.claims(table, area).items():
            is_close = len(claim.needs) == 1 and claim.needs[0].startswith(("one more", "a port"))
            if is_close and not claim.doubts and nation != verdict.holder:
                where = areas.whole_name(table, area)
                text = f"{claim.needs[0]} in {where} is {POINTS_PER_AREA} VP"
                found.setdefault(nation, []).append(text)
    return found
