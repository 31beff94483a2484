"""What the board, the heading and the buttons show for the state of play."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.engine.regained_turns import who_gets_a_turn_back
from tracker.games.sporebound.arbitration import Resume
from tracker.games.sporebound.hands import worth
from tracker.games.sporebound.rounds import Deal, EndRound, ResolveStep, Reveal
from tracker.games.sporebound.state import exhausted, winner
from tracker.model.records import Who
from tracker.text.plurals import winning
from ui.panels.sporebound import prompts
from ui.panels.sporebound.choice import Option, Prompt, Ready
from ui.panels.sporebound.keys import RANK_KEYS
from ui.panels.sporebound.round_play import RoundPlay


class RoundDisplay(QObject):
    def __init__(self, play: RoundPlay) -> None:
        super().__init__(play)
        self._play = play
        self._in_view: tuple[Who | None, bool] = (None, False)
        play.moved.connect(self.refresh)
        play.scroll_area.verticalScrollBar().rangeChanged.connect(self._keep_in_view)

    def refresh(self) -> None:
        play = self._play
        prompt, sheet = play.prompt, play.sheet
        setting = not prompt and not play.scene.table.revealed and sheet is not None
        wants_card = prompt is not None and prompt.kind in ("card", "discard")
        if prompt and wants_card:
            play.hand.show_cards(prompt.hand)
        elif sheet and setting:
            play.hand.show_cards(sheet.left, sheet.card)
        play.hand.setVisible(setting or wants_card)
        play.buttons.keep_rows(2 if play.scene.table.revealed and not wants_card else 1)
        if prompt:
            self._show_prompt(prompt)
        elif play.scene.table.revealed:
            self._show_turn()
        else:
            self._show_setting()
        if setting or wants_card:
            play.heading.hand.hide()
        if play.session.fight.pending:
            # The question needs the room, and takes the keys.
            play.buttons.hide()
            play.heading.ask(play.turn.who, "", [])
        waiting = len(play.turn.awaited) if play.scene.table.revealed and play.turn.who in play.turn.awaited else 0
        tie = f" · {waiting} to declare" if waiting > 1 and not prompt else ""
        play.board.mark(play.turn.who, play.targets, play.heading.label.text() + tie)
        if (spot := (play.turn.who, play.scene.table.revealed)) != self._in_view:
            self._in_view = spot
            self._keep_in_view()
        play.session.take_out_of_turn(tuple(who for who in play.board.regained if who == play.turn.who))
        play.proposal_changed.emit()

    def _show_prompt(self, prompt: Prompt) -> None:
        play = self._play
        confirm = [Option("OK", play.confirm, "Enter")] if prompt.chosen else []
        title = f"Typed: {prompt.typed.title()}" if prompt.typed else prompt.title
        play.heading.ask(prompt.about or play.turn.who, title, [*confirm, Option("Back", play.back, "Esc")])
        empty = [Option("Empty hand", None, "E")] if prompt.kind == "card" else []
        play.buttons.offer(prompt.options + empty, prompt.chosen)

    def _show_turn(self) -> None:
        play = self._play
        scene, who = play.turn_scene, play.turn.who
        if who is None:
            self._show_between_turns()
            return
        sheet = scene.sheet(who)
        card = f"plays {worth(sheet.card)}" if sheet.card else "has no card"
        plays = "has no turn" if sheet.turn in ("none", "lost") else card
        plays += " after all" * (scene is not play.scene)
        first = Option("Give a card" if play.at_a_latecomer else "Correct", play.correct, "C")
        if play.suits.correcting:
            first = Option("Done correcting", play.end_correction, "Enter")
        elif attack := prompts.likely_attack(scene, who):
            label = f"Attack {prompts.option_for(scene, attack.target).label}{'' if sheet.card else ' for 0'}"
            first = Option(label, partial(play.go, Ready(attack)), "Enter")
        play.heading.ask(who, f"{scene.name(who)} {plays}", [first, self._more_option()])
        options = []
        for verb in prompts.VERBS:
            is_card = play.suits.is_suit(verb.key, who) or (play.at_a_latecomer and verb.key in RANK_KEYS)
            key = "" if is_card else verb.key
            options.append(Option(verb.label, partial(play.begin, verb.key, verb.begin), key, verb.why_not(scene, who)))
        play.buttons.offer(options)

    def _show_between_turns(self) -> None:
        play, session = self._play, self._play.session
        if owed := list(play.board.regained):
            heading = who_gets_a_turn_back(play.scene, owed)
            options = [
                Option("Play that turn", partial(play.take_up_turn, owed[0]), "Enter"),
                Option("End round", play.advance),
            ]
        elif not session.why_not(ResolveStep()):
            heading = "The step waits for nobody"
            options = [Option("Resolve it", partial(play.do, ResolveStep()), "Enter")]
        else:
            heading = "Every turn is taken"
            options = [Option("End round", play.advance, "Enter", session.why_not(EndRound()))]
        if play.suits.correcting:
            later = (each._replace(key="") for each in options)
            options = [Option("Done correcting", play.end_correction, "Enter"), *later]
        self._show_heading(heading)
        play.buttons.offer(options, (), options[0].label)

    def _show_setting(self) -> None:
        play = self._play
        scene, who = play.scene, play.turn.who
        if scene.table.arbitration:
            self._show_heading(f"Ended by Arbitration: {scene.table.arbitration}")
            play.buttons.offer([Option("Fight on", partial(play.do, Resume()))])
            return
        options = [Option("Arbitrate", play.arbitrate, "B")]
        if who is None:
            self._show_heading("All cards are set" if play.board.tiles else "")
            options.insert(0, Option("Reveal", play.advance, "Enter", play.session.why_not(Reveal())))
        else:
            self._show_heading(f"{scene.name(who)}'s card · {len(play.turn.awaited)} to set")
            options[:0] = [
                Option("Empty", partial(play.card_picked, None), "E"),
                Option("Deal one", partial(play.do, Deal((who,))), "R"),
                Option("Deal team", play.deal_team, "" if play.suits.is_suit("D", who) else "D"),
            ]
        play.buttons.offer(options, (), "Arbitrate" if exhausted(scene) else "Reveal")

    def _show_heading(self, text: str) -> None:
        """The heading between turns. A winner or a deadlock replaces `text`."""
        play = self._play
        tone = "plain"
        if team := winner(play.scene):
            text, tone = f"{winning(team)} · {text}", "good"
        elif not (play.scene.table.revealed or play.scene.table.arbitration) and exhausted(play.scene):
            text, tone = "No card or Refresh left: Arbitration is suggested", "warn"
        play.heading.ask(play.turn.who, text, [self._more_option()], tone)

    def _more_option(self) -> Option:
        return Option("More", self._play.more, "M")

    def _keep_in_view(self) -> None:
        self._play.board.keep_in_view(self._play.scroll_area)
