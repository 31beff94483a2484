"""The menu that changes the target, the supporters or the circumstances of a result, or strikes it out."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from tracker.commands.history import Amend
from tracker.commands.roster import title_names
from tracker.engine.amendable import can_be_struck, target_of
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import shortened
from ui.context.session import Session
from ui.panels.chips import LONGEST_NAME, add_choice, listed_name

if TYPE_CHECKING:
    from tracker.engine.retargeting import OtherTargets

_LONGEST_QUESTION = 70


def add_amendments(menu: QMenu, session: Session, back: int) -> None:
    """All that can be amended besides its numbers, and a way to strike it out."""
    from tracker.engine.retargeting import other_targets

    for choice in other_targets(session.fight, back):
        whose = _whose(session, choice.by)
        instead = "On someone else" if choice.by == choice.wrong else f"Instead of {_name(session, choice.wrong)}"
        submenu = menu.addMenu(f"{whose}{instead}".replace("&", "&&"))
        # Filled only when it opens, since a large fight has hundreds to offer for each.
        submenu.aboutToShow.connect(partial(_fill_targets, submenu, session, back, choice))
    _add_the_caught(menu, session, back)
    _add_supporters(menu, session, back)
    _add_circumstances(menu, session, back)
    with suppress(Refusal):
        target = target_of(session.fight, back)
        for who in dict.fromkeys(each.who for each in target.recipe.bought):
            if who is not None and who in session.scene:
                refund = partial(session.do, Amend(refund=who, back=back))
                add_choice(menu, f"Take back {_name(session, who)}’s reroll", refund)
        acting = [who for who in target.recipe.still_acting if who in session.scene]
        for who in acting:
            strike = partial(session.do, Amend(strike=True, by=who, back=back))
            add_choice(menu, f"Strike out {_name(session, who)}’s action", strike)
        for who in filter(session.scene.__contains__, target.recipe.struck_actors):
            restore = partial(session.do, Amend(restore=True, by=who, back=back))
            add_choice(menu, f"Bring {_name(session, who)}’s action back", restore)
        if not (target.recipe.actors or target.recipe.struck_actors) and can_be_struck(session.rules, target.step):
            add_choice(menu, "Strike out: it never happened", partial(session.do, Amend(strike=True, back=back)))


def _add_circumstances(menu: QMenu, session: Session, back: int) -> None:
    from tracker.engine.circumstances import amendable_arguments, argument_title, flags_of, question_to_ask_again
    from tracker.engine.hindsight import whose_sheets_could_count

    if corrected := whose_sheets_could_count(session.fight, back):
        words = f"Count the corrected sheet of {shortened(title_names(session.scene, corrected), LONGEST_NAME)}"
        add_choice(menu, words, partial(session.do, Amend(as_now=corrected, back=back)))
    if flags := flags_of(session.fight, back):
        submenu = menu.addMenu("How it was")
        submenu.setProperty("boxes", True)
        for flag, is_set in flags.items():
            amend = Amend(was_not=(flag,), back=back) if is_set else Amend(was=(flag,), back=back)
            add_choice(submenu, flag.replace("_", " ").capitalize(), partial(session.do, amend), is_set)
    for field, argument in amendable_arguments(session.fight, back).items():
        submenu = menu.addMenu(argument_title(field, argument, session.scene).replace("'", "’").replace("&", "&&"))
        if argument.now not in argument.choices:
            add_choice(submenu, argument.now, lambda: None, True)
        for words, value in argument.choices.items():
            amend = replace(Amend(back=back), **{field: value})
            add_choice(submenu, words, partial(session.do, amend), words == argument.now)
    if question := question_to_ask_again(session.fight, back):
        again = partial(session.do, Amend(ask_again=True, back=back))
        add_choice(menu, f"Answer again: {shortened(question.prompt, _LONGEST_QUESTION)}", again)


def _add_people(menu: QMenu, session: Session, title: str, choices: Sequence[tuple[Who, Amend]]) -> None:
    if choices := [each for each in choices if each[0] in session.scene]:
        submenu = menu.addMenu(title.replace("&", "&&"))
        submenu.aboutToShow.connect(partial(_fill, submenu, session, choices, session.do))


def _add_the_caught(menu: QMenu, session: Session, back: int) -> None:
    from tracker.engine.caught import spreads

    for each in spreads(session.fight, back):
        whose, amend = _whose(session, each.by), partial(Amend, by=each.by, back=back)
        _add_people(menu, session, f"{whose}Add a target", [(who, amend(also=(who,))) for who in each.addable])
        _add_people(
            menu, session, f"{whose}Leave a target out", [(who, amend(without=(who,))) for who in each.removable]
        )


def _whose(session: Session, by: Who | None) -> str:
    return "" if by is None else f"{_name(session, by)}: "


def _add_supporters(menu: QMenu, session: Session, back: int) -> None:
    from tracker.engine.supporters import supported_sides

    def offer(title: str, ids: Sequence[Who], side: Who | None) -> None:
        _add_people(menu, session, title, [(who, Amend(supporter=who, side=side, back=back)) for who in ids])

    sides = supported_sides(session.fight, back)
    for each in sides:
        offer(f"{_name(session, each.main)} was also supported by", each.others, each.main)
    offer("Did not support", [who for each in sides for who in each.supporters], None)


def _name(session: Session, who: Who) -> str:
    return session.scene.name(who)[:LONGEST_NAME]


def _fill_targets(menu: QMenu, session: Session, back: int, choice: "OtherTargets") -> None:
    amend = partial(Amend, instead_of=choice.wrong, by=choice.by, back=back)
    choices = [(who, amend(target=who)) for who in choice.others if who in session.scene]
    _fill(menu, session, choices, partial(_retarget, session))


def _retarget(session: Session, amend: Amend) -> None:
    """The next blow is typed onto whoever is selected, and is hardly meant for the wrong one either."""
    if session.do(amend) and not amend.back and amend.target and session.selection == (amend.instead_of,):
        session.select([amend.target])


def _fill(menu: QMenu, session: Session, choices: Sequence[tuple[Who, Amend]], do: Callable[[Amend], object]) -> None:
    menu.clear()
    for who, amend in choices:
        add_choice(menu, listed_name(session.scene[who]), partial(do, amend))
