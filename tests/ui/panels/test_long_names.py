"""Wherever a long name is cut short, its number stays in sight."""

import pytest

from ui.widgets import painting

LONG = "Skeleton Warrior of the Very Deepest and Darkest Crypt"
CAST = f'team Us players dice=app\nadd Ann team=Us\nadd "{LONG}" count=2 team=Them hp=37\n'


@pytest.fixture
def painted(monkeypatch):
    """Every single line of text, as it is shown."""
    shown, typeset = [], painting._typeset

    def noting(*arguments):
        result = typeset(*arguments)
        shown.append(result[0].text())
        return result

    monkeypatch.setattr(painting, "_typeset", noting)
    return shown


@pytest.mark.parametrize(
    ("rules", "script"),
    [("qags", f'pair Ann "{LONG} 2"'), ("sporebound", ""), ("d20", "initiative")],
)
def test_the_panel_keeps_the_number(gm, painted, rules, script):
    gm.start(rules, CAST + script)
    painted.clear()
    gm.panel.grab()
    cut = [text for text in painted if text.startswith("Skel") and "…" in text and not text.endswith(("…1", "…2"))]
    assert cut and all(text.endswith(("… 1", "… 2")) for text in cut), cut


def test_a_sporebound_tile_keeps_its_health(gm, painted):
    gm.start("sporebound", CAST)
    painted.clear()
    gm.panel.board.grab()
    assert "37 HP" in painted


@pytest.mark.parametrize(("others", "ending"), [("", "… 1, 2"), ("add Boss team=Them\npair Ann Boss shoot\n", "…")])
def test_the_roster_s_note_keeps_numbers_only_where_they_cannot_mislead(gm, painted, others, ending):
    gm.start("qags", f'{CAST}{others}pair "{LONG} 1","{LONG} 2" Ann')
    notes = [text for text in painted if text.startswith(("fights Skel", "shoots Boss"))]
    assert notes and all(text.endswith(ending) for text in notes), notes
