import re

import pytest

import tracker
from tests.docs.pages import PAGES, blocks, run_console
from tests.playing import play
from tests.xserver import ROOT
from tracker.ruleset.registry import rule_set

DOCS = ROOT / "docs"
GAMES = ["highcard", "qags", "sporebound", "d20"]


def pages_with(language):
    # The guide to plug-ins has a test of its own, which installs it first.
    found = [page for page in PAGES if blocks(page, language) and page.name != "fourth-game.md"]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.stem)


@pages_with("console")
def test_shell_commands_run_and_print_what_is_shown(page, tmp_path):
    assert run_console(page, tmp_path)


@pages_with("fracas")
def test_lines_are_accepted(page):
    engine = play(page.stem if page.stem in GAMES else "qags", "".join(blocks(page, "fracas")))
    assert engine.fight.history.done


def test_the_api_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(*blocks(DOCS / "python-api.md", "python"), {})
    assert "12 − 7" in capsys.readouterr().out


def test_all_that_is_exported_is_described():
    text = "".join((DOCS / name).read_text(encoding="utf-8") for name in ("python-api.md", "fourth-game.md"))
    assert [name for name in tracker.__all__ if not re.search(rf"\b{name}\b", text)] == []


@pytest.mark.parametrize("rules", GAMES)
def test_every_verb_is_in_the_manual(rules):
    text = "".join(page.read_text(encoding="utf-8") for page in (DOCS / "commands.md", DOCS / "rules" / f"{rules}.md"))
    assert [verb for verb in rule_set(rules).verbs if not re.search(rf"`{verb}[ `]", text)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_pictures_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8"))
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_to_a_section_name_one_of_its_headings(page):
    def anchors(target):
        headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [link for link in links if link[1] not in anchors(page.parent / link[0] if link[0] else page)] == []
