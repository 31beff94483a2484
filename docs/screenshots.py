"""Make the manual's pictures from the examples: `python docs/screenshots.py`. It needs no screen."""

import argparse
import os
import tempfile
from pathlib import Path

from PySide6.QtWidgets import QApplication

from benchmarks.probes import until_quiet
from tracker import Engine, rule_set
from tracker.engine.fight import Fight
from tracker.library.examples import example_fight
from tracker.ruleset.newcomers import encounter_with_teams
from ui.context.forecast_runner import Runner
from ui.style import theme
from ui.window.main_window import MainWindow

CAST = [
    'add "Ada Flint" team=Players body=13 brain=11 nerve=12 words="Pirate 14" melee_weapon="Cutlass +3"',
    'add Brick team=Players body=16 brain=8 nerve=12 words="Bouncer 13" melee_weapon="Crowbar +2"',
    'add Cleo team=Players body=11 brain=14 nerve=13 words="Ninja 15" melee_weapon="Katana +3"',
    'add Goon count=6 team=Foes body=8 brain=8 nerve=8 words="Thug 10" melee_weapon="Club +1"',
    'add Baron team=Foes body=18 brain=12 nerve=14 words="Duelist 14" melee_weapon=chainsaw',
]
PLAYS = {
    "d20": [
        *('attack "Ruffian 1" Mara rolls=17,4', "next", 'attack "Ruffian 2" Wren rolls=12,5', "next", "next", "next"),
        *(
            'attack Quill "Ruffian 1" total=18 damage="9 piercing"',
            "next",
            "next",
            "next",
            "attack Keeper Quill rolls=3",
        ),
    ],
    "highcard": ["combat Cook Duchess backers=Doctor,Cadet,Navigator opponents=Quill,1", "count", "count"],
    "qags": [
        "shoot Bo 5 rolls=9,6",
        "shoot Eli Sal rolls=11,4",
        "shoot Lookout Eli rolls=17,8",
        "melee Ann 1 rolls=12,3",
        "melee Cyrus 3 rolls=2,7",
    ],
    "sporebound": [
        *("card Juniper 5H", "deal Moss,Wren,Alder,Sorrel,Gardener", 'card "Husk 1" 5S', 'card "Husk 2" AC'),
        *('deal "Husk 3","Husk 4","Husk 5",Thrall', "reveal"),
    ],
}


def played(fight: Fight, lines: list[str]) -> Fight:
    engine = Engine(fight, seed=2)
    for line in lines:
        engine.do(line)
    return engine.fight


def save(window: MainWindow, file: Path) -> None:
    # Charts are loaded after the first paint.
    until_quiet(2.5)
    window.grab().save(str(file))


def save_player_screen(window: MainWindow, file: Path) -> None:
    window.context.actions.trigger("player-screen")
    screen = next(each for each in QApplication.topLevelWidgets() if each.windowTitle() == "Fracas player screen")
    screen.resize(1280, 720)
    until_quiet(0.6)
    screen.grab().save(str(file))
    window.context.actions.trigger("player-screen")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent / "pictures")
    parser.add_argument("--theme", choices=("dark", "light"), default="dark")
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ["FRACAS_HOME"] = home
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        theme.apply(QApplication([]), arguments.theme)
        window = MainWindow()
        window.start()
        window.show()
        save(window, arguments.out / "welcome.png")
        window.context.actions.trigger("example-campaign")
        until_quiet(1)
        while any(runner.running for runner in window.findChildren(Runner)):
            until_quiet(0.5)
        save(window, arguments.out / "campaign.png")
        qags = rule_set("qags")
        window.files.open_copy(played(Fight.new(qags, encounter_with_teams(qags)), CAST), "The docks")
        until_quiet(1)
        window.context.actions.trigger("grid")
        save(window, arguments.out / "grid.png")
        for game, lines in PLAYS.items():
            window.files.open_copy(played(example_fight(rule_set(game)), lines), game)
            save(window, arguments.out / f"{game}.png")
            save_player_screen(window, arguments.out / f"{game}-players.png")
        window.close()


if __name__ == "__main__":
    main()
