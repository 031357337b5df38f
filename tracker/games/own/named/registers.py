"""A register from a game file: how its things start, which tracks count them, and its command."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations

from data.format import named
from tracker import words
from tracker.errors import Question, Refusal
from tracker.games.own import formulas
from tracker.games.own.formulas import Scope
from tracker.games.own.named.facts import Facts, ListedInFile, attribute
from tracker.rules.fields import Faction, Field, Given, YesNo
from tracker.rules.named.register import NOBODY, Register, Tally
from tracker.rules.named.things import NewName
from tracker.rules.procedure import Inputs, Procedure
from tracker.state.common import UNNAMED_LOSSES, Standing
from tracker.state.table import Table, in_a_sentence


class FormerHolder(Faction):
    """Lists only those who could have held a thing, but takes the players' word for any other."""

    def parse(self, text: str, table: Table, given: Given) -> object:
        return super().parse(text, table, {})


def subsets(marks: Collection[str]) -> Iterator[tuple[str, ...]]:
    for size in range(len(marks) + 1):
        yield from combinations(marks, size)


class FileRegister(ListedInFile, Register):
    def __init__(self, key: str, described: named.Register) -> None:
        super().__init__(key, described)
        self.described = described
        self.noun = described.singular
        self.marks = described.marks
        self.tracks = tuple(dict.fromkeys(each.track for each in described.counted))
        conditions = " ".join(str(each.when) for each in described.counted)
        self.decides_the_count = set(re.findall(r"[\w-]+", conditions.lower()))

    def at_start(self, table: Table, key: str) -> Standing | None:
        described = self.described
        start = described.start_in.get(table.setup.scenario.id, described.start)
        listed_under = [each for each, names in start.items() if key in map(words.fold, names)]
        marks = tuple(sorted(each for each in listed_under if each in self.marks))
        holder = next((each for each in listed_under if each not in marks), described.usual_holder)
        if holder is None and self.tracks and self.is_learnt(table, key):
            return None
        if holder in self.kinds:
            holder = str(table.cell(self.id, key, holder))
        return Standing(holder if holder in table.factions else NOBODY, marks)

    def counted_in(self, table: Table, key: str, standing: Standing) -> Tally | None:
        return self.tally_for(table, self.facts(table, key), standing)

    def tally_for(self, table: Table, facts: Facts, standing: Standing) -> Tally | None:
        """Find the first of the holder's tracks that counts a thing with these facts."""
        marks = {mark: int(mark in standing.marks) for mark in self.marks}
        scope = Scope(table, standing.holder, {**facts, **marks, "holder": standing.holder})
        for each in self.described.counted:
            is_its_own = standing.holder != NOBODY and table.setup.has(standing.holder, each.track)
            if is_its_own and (each.when is None or formulas.holds(each.when, scope)):
                return Tally(standing.holder, each.track)
        return None

    def open(self, table: Table) -> None:
        """Raise each count to the number of things that the file lists in it."""
        listed = Counter(self._tally(table, key) for key in self.described.rows)
        for tally, count in listed.items():
            if tally and count > table.count(tally.faction, tally.track):
                table.set(tally.faction, tally.track, count)

    def remark(self, table: Table, holder: str) -> str:
        named_in = Counter(self._tally(table, key) for key in self.held_by(table, holder))
        said = []
        for track in self.tracks if holder != NOBODY else ():
            count = table.count(holder, track)
            unnamed = count - named_in[Tally(holder, track)]
            if count or unnamed:
                said.append(f"{in_a_sentence(table.setup.track(track))} {count}")
            if unnamed:
                said[-1] += f" ({abs(unnamed)} {'not named' if unnamed > 0 else 'lost unnamed'})"
        return ", ".join(said)

    def counting_unnamed(self, table: Table, facts: Facts) -> list[str]:
        """List the factions whose counts may have a thing with these facts in them, unnamed."""
        found = []
        for holder in table.factions:
            named_in = [self._tally(table, each) for each in self.held_by(table, holder)]
            for marks in subsets(self.decides_the_count.intersection(self.marks)):
                if tally := self.tally_for(table, facts, Standing(holder, marks)):
                    lost = UNNAMED_LOSSES.get(table, self.id, str(tally))
                    if table.count(holder, tally.track) + lost > named_in.count(tally):
                        found.append(holder)
                        break
        return found

    def is_confirmed(self, table: Table, key: str) -> bool:
        """A thing that no track counts is in doubt only if some count could have taken it in."""
        if super().is_confirmed(table, key):
            return True
        is_uncounted = self.standing(table, key) is not None and not self._tally(table, key)
        return is_uncounted and not self.counting_unnamed(table, self.facts(table, key))

    def may_have_held(self, table: Table, given: Given) -> dict[str, str]:
        """Name who could hold the thing that a form names, as far as the counts can tell."""
        holders = self.holders(table)
        key = given.get("name")
        if not key or not self.tracks:
            return holders
        facts = self.facts(table, key) if isinstance(key, str) else self.given_facts(given)
        if facts.keys() != self.kinds.keys():
            return holders
        on_record = self.standing(table, key) if isinstance(key, str) else None
        usual = self.described.usual_holder or NOBODY
        listed = on_record.holder if on_record else facts.get(usual, usual)
        possible = (*self.counting_unnamed(table, facts), listed, NOBODY)
        return {each: name for each, name in holders.items() if each in possible}

    def rename(self, table: Table, key: str, name: str) -> None:
        """Correct a name. If that gives it a new key, what tracks hold there goes with it."""
        if self.is_learnt(table, key):
            for faction, track, amount in self.amounts_in(table, key):
                table.set(faction, f"{track}:{key}", 0)
                table.add(faction, f"{track}:{words.fold(name)}", amount)
        super().rename(table, key, name)

    def from_field(self) -> Field:
        return Faction("Held until now by", lambda table, given: self.holders(table), asked=True)

    def establish(self, table: Table, key: str, holder: str | None, field: str) -> None:
        """Confirm who held a thing before a change, asking in `field` if that is in doubt."""
        name = self.name(table, key)
        known = self.holder(table, key)
        on_record = self.standing(table, key)
        if known and holder not in (None, known):
            raise Refusal(f"{name} is listed under {self.holders(table)[known]}.", field)
        if known:
            return
        if holder is None:
            reason = " A count has changed with no name given." if on_record else ""
            raise Question(f"Who held {name} until now?{reason}", field)
        self.label(table, key, Standing(holder, on_record.marks if on_record else ()))

    def change(self, table: Table, key: str, holder: str | None, marks: dict[str, bool]) -> bool:
        """Give a thing a holder and turn marks on or off. Return whether anything changed."""
        name = self.name(table, key)
        before = self.standing(table, key)
        if before is None or not self.is_confirmed(table, key):
            raise Refusal(f"Who holds {name} is in doubt. Say that first, with: verify")
        changed = {mark: on for mark, on in marks.items() if on != (mark in before.marks)}
        after = Standing(holder or before.holder, tuple(set(before.marks) ^ set(changed)))
        self.move(table, key, after)
        if after.holder != before.holder:
            table.say(changing_hands(table, name, before.holder, after.holder))
        for mark, is_on in changed.items():
            table.say(f"{name} is {'now' if is_on else 'no longer'} {self.marks[mark]}")
        return bool(changed) or after.holder != before.holder


def changing_hands(table: Table, what: str, giver: str, taker: str) -> str:
    if taker == NOBODY:
        return f"{words.clause(table.name(giver), 'lose')} {what}"
    source = "" if giver == NOBODY else f" from {table.name(giver)}"
    return f"{words.clause(table.name(taker), 'take')} {what}{source}"


# Its command


def given_marks(register: FileRegister, given: Given) -> dict[str, bool]:
    typed = {mark: given.get(attribute(mark)) for mark in register.marks}
    return {mark: is_on for mark, is_on in typed.items() if is_on is not None}


def settle_holder(table: Table, register: FileRegister, key: str, given: Given) -> None:
    """Find who held a thing until now. Ask only if another than its taker may have counted it."""
    giver = given["from_"]
    on_record = register.standing(table, key)
    counting = register.counting_unnamed(table, register.facts(table, key))
    rivals = [each for each in counting if each != given["to"]]
    is_uncounted = on_record is not None and not register.counted_in(table, key, on_record)
    holder = register.holder(table, key)
    if is_uncounted and rivals and holder in (None, NOBODY):
        if giver is None:
            count = f"{table.name(rivals[0])} has some that were never named"
            question = f"Who held {register.name(table, key)} until now? {count}."
            table.offer("from", question, rivals[0])
            raise Question(question, "from")
        register.label(table, key, Standing(giver, on_record.marks if on_record else ()))
    elif holder is None and giver is None and on_record:
        if is_uncounted:
            giver = on_record.holder
        else:
            table.offer("from", "Who held it until now?", on_record.holder)
    register.establish(table, key, giver, "from")


def change_named(table: Table, register: FileRegister, given: Given) -> None:
    key = register.key_for(table, given["name"], register.given_facts(given))
    name = register.name(table, key)
    holders = register.holders(table)
    holder = register.holder(table, key)
    settle_holder(table, register, key, given)
    if register.change(table, key, given["to"], given_marks(register, given)):
        return
    if holder and isinstance(given["name"], str):
        what = "holder or marks" if register.marks else "holder"
        raise Question(f"{name} is listed so already. Change its {what}.", "to")
    table.say(f"The players confirm who holds {name}: {holders[str(register.holder(table, key))]}")


def change_unnamed(table: Table, register: FileRegister, given: Given) -> None:
    """Move the counts for a thing that changes hands with no name given."""
    taker = given["to"]
    if taker is None:
        raise Question(f"Who takes the {register.noun}?", "to")
    facts = register.given_facts(given)
    marks = tuple(mark for mark, is_on in given_marks(register, given).items() if is_on)
    tallies = {
        holder: register.tally_for(table, facts, Standing(holder, marks))
        for holder in register.holders(table)
    }
    gained = tallies.pop(taker)
    giver = given["from_"]
    if giver == taker:
        raise Refusal("It must change hands. To mark one, give its name.", "from")
    if giver is None and (any(tallies.values()) or taker == NOBODY):
        raise Question(f"Who held the {register.noun} until now?", "from")
    lost = tallies.get(giver)
    if not (gained or lost):
        raise Question(f"No track counts that {register.noun}, so give its name.", "name")
    for tally, change in ((lost, -1), (gained, 1)):
        if tally:
            table.add(tally.faction, tally.track, change)
    table.say(changing_hands(table, words.count(1, register.noun), giver or NOBODY, taker))


def fields_of(register: FileRegister) -> dict[str, Field]:
    def is_needed(fact_or_mark: str, given: Given) -> bool:
        """Whether the count of a thing that has no name rests on this."""
        return "name" not in given and fact_or_mark in register.decides_the_count

    def is_asked(fact: str, given: Given) -> bool:
        return isinstance(given.get("name"), NewName) or is_needed(fact, given)

    def on_record(table: Table, given: Given) -> Standing | None:
        key = given.get("name")
        is_known = isinstance(key, str) and register.is_confirmed(table, key)
        return register.standing(table, str(key)) if is_known else None

    def usual_taker(table: Table, given: Given) -> str | None:
        """Suggest whoever has the go, unless it may be only a mark that changes."""
        now = on_record(table, given)
        if register.marks and "name" in given:
            return now.holder if now else None
        return table.active[0] if len(table.active) == 1 else None

    def is_taker_in_doubt(table: Table, given: Given) -> bool:
        """The taker is not in doubt if a fact of the thing names the faction that has the go."""
        key = given.get("name")
        facts = register.facts(table, key) if isinstance(key, str) else register.given_facts(given)
        return bool(register.marks) or usual_taker(table, given) not in facts.values()

    def mark_field(mark: str) -> Field:
        def is_on(table: Table, given: Given) -> bool | None:
            now = on_record(table, given)
            return mark in now.marks if now else None

        def may_change(table: Table, given: Given) -> bool:
            now = on_record(table, given)
            return now is None or given.get("to") == now.holder

        return YesNo(
            words.title(register.marks[mark]),
            fill=is_on,
            stop_if=may_change,
            when=lambda table, given: "name" in given or is_needed(mark, given),
        )

    def holders(table: Table, given: Given) -> dict[str, str]:
        return register.holders(table)

    def with_suggestion(name: str, field: Field) -> Field:
        formula = register.described.suggested.get(name.removesuffix("_"))
        if formula is None:
            return field
        return replace(
            field,
            stop=True,
            fill=lambda table, given: formulas.evaluate(formula, Scope(table)) or None,
        )

    optional = "Leave it empty if the count will do" if register.tracks else ""
    return {
        "name": replace(register.field(words.title(register.noun)), help=optional),
        **{name: with_suggestion(name, x) for name, x in register.fact_fields(is_asked).items()},
        "to": Faction("Goes to", holders, stop_if=is_taker_in_doubt, fill=usual_taker),
        **{attribute(mark): mark_field(mark) for mark in register.marks},
        "from_": FormerHolder("Held until now by", register.may_have_held, asked=True),
    }


def command_for(register: FileRegister) -> Procedure:
    def rule(table: Table, given: Inputs) -> None:
        inputs = given.as_dict()
        if inputs["name"]:
            change_named(table, register, inputs)
        elif register.tracks:
            change_unnamed(table, register, inputs)
        else:
            raise Question(f"Name the {register.noun}.", "name")

    described = register.described
    what = "who holds one, or how it is marked" if register.marks else "who takes one"
    follows = " The counts follow." if register.tracks else ""
    text = described.help or f"Say {what}.{follows}"
    model = register.model(fields_of(register))
    return Procedure(described.name, id=register.id, help=text, model=model, rule=rule)
