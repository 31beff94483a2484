"""Encounters with any values that the GM could type, drawn from a rule set's own fields."""

from contextlib import suppress

from hypothesis import strategies as st

from tests.playing import play
from tracker.commands.roster import Add, GiveCondition
from tracker.commands.settings import SetTeam
from tracker.model.records import to_plain
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal

AWKWARD = [
    *["=1+1", "'x", "'=x", "''-x", "#1", "#hash", "//x", "none", "007", "12.0", "-", "-5", "+1", "@me", "N/A", "#N/A"],
    *["TRUE", "Name", "Total", "sep=;", "_x0041_", "x005F_"],
    *['="7"', '"Doc"', '"Doc', "a,b;c|d", "<b>Bob</b>", "R&D", "علي", "🐉", "\\", "---", "x" * 200],
]
_NOTATIONS = ["4", "-1", "big+pointy", "laser sword:5+fire", "10", "QS", "7H", "Body", "poison:3/1", "Spines:H:attack"]

_words = st.sampled_from(AWKWARD) | st.text(st.characters(exclude_categories=("Cc", "Cs")), min_size=1, max_size=6)


def _typed(field):
    if field.kind == "number":
        return st.integers(-3, 30).map(str)
    if field.kind == "numbers":
        return st.sampled_from(["Ninja:14", 'Ninja:14, "Fast, loose":9', "=x:1"])
    if field.kind in ("name", "text"):
        return _words if field.kind == "name" else st.lists(_words, min_size=1, max_size=3).map("\n".join)
    one = st.sampled_from([*field.choices[:8], *(_NOTATIONS if field.kind == "notation" else ())])
    return st.lists(one, max_size=2).map(",".join) if field.many else one


@st.composite
def encounters(draw, rules):
    engine = play(rules, "add First")
    scene = engine.fight.scene()
    fields = [field for field in scene.rules.fields.values() if field.settable and field.kind != "who"]
    for _ in range(draw(st.integers(1, 4))):
        values = {}
        for field in (fields[0], *draw(st.lists(st.sampled_from(fields), max_size=8))):
            with suppress(Refusal):
                values[field.name] = to_plain(read_cell(field, draw(_typed(field)), scene))
        with suppress(Refusal):
            name = values.pop("name", "Nobody")
            engine.do(Add(name, draw(st.sampled_from([None, None, 2])), values))
            last = engine.fight.encounter.combatants[-1]
            if draw(st.booleans()):
                text = read_cell(fields[0], draw(_words), scene)
                engine.do(GiveCondition((last.id,), text, draw(st.none() | st.integers(1, 3))))
                engine.do(SetTeam(last.team, draw(st.booleans()), draw(st.sampled_from([None, "bar"]))))
    return engine
