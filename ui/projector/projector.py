"""The GM's controls for the player screen, and where that screen goes."""

from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from tracker.commands.settings import UnhideOnAction
from tracker.engine.fight import Fight
from tracker.players.put_right import with_correction_told
from tracker.players.view import PlayerView, player_view, with_hidden
from ui.context.actions import Action
from ui.context.notices import Deliberate
from ui.context.tasks import Turns, start_task
from ui.context.window_context import WindowContext
from ui.projector.awake import StayAwake
from ui.projector.curtain import Curtain
from ui.projector.key_relay import KeyRelay
from ui.projector.link_card import LinkCard, Modules
from ui.projector.screens import described_screens, lies_over, other_screens, place_behind, place_beside, screen_named
from ui.projector.show import Show
from ui.projector.surfaces import LARGE_PREVIEW_KEY, PlayerScreen, ScreenPreview

_SCREEN = "player_screen"
_WINDOWED = "player_screen_windowed"
_WAS_ON = "player_screen_on"
_CLOCK = "turn_clock"
_ANIMATED = "player_screen_animations"
_NOTICE, _ELSEWHERE = "player-screen", "player-screen-elsewhere"
# A screen that has just been plugged in may not have its place yet.
_SETTLING_MS = 250
_CROWD = 300


class Projector(QObject):
    """While it is `on`, the player screen is showing, or waiting for its screen to come back."""

    tag_changed = Signal(str)
    curtain_changed = Signal(bool)

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context = context
        self._filling: str | None = None
        """The name of the screen that it fills, or filled until that was unplugged."""
        self._newcomers: set[str] = set()
        self._keys = KeyRelay(context.window)
        self._awake: StayAwake | None = None
        self._phones_on = False
        self.on = False
        self.screen: PlayerScreen | None = None
        self.show = Show(self._view, self)
        self.show.set_clock(context.settings.get(_CLOCK, bool, False))
        self.show.set_animated(context.settings.get(_ANIMATED, bool, True))
        self._curtain = Curtain(context, self.show, lambda: self.on or self._phones_on)
        self._curtain.changed.connect(self.curtain_changed)
        self._curtain.changed.connect(self._announce)
        self._curtain.watched.changed.connect(self._warn_of_other_windows)
        self._settling = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._settling.timeout.connect(self._screens_settled)
        # A window manager may move the window before Qt hears of the screens' change, and also while showing it.
        self._moving = QTimer(self, singleShot=True, interval=_SETTLING_MS)
        self._moving.timeout.connect(self._uncover_the_gm)
        app = QGuiApplication.instance()
        assert isinstance(app, QGuiApplication)
        app.screenAdded.connect(self._screen_added)
        app.screenRemoved.connect(self._screen_removed)
        for screen in QGuiApplication.screens():
            screen.geometryChanged.connect(self._screens_moved)
        context.session_changed.connect(self._follow_session)
        self._offer_actions()
        self._offer_screens()
        self._follow_session()
        # Only once the window has its own screen is it known whether there is another.
        QTimer.singleShot(_SETTLING_MS, self, self._offer_to_go_on)

    def _offer_to_go_on(self) -> None:
        """Not unasked, since the GM may be preparing in sight of the players."""
        if self._warn_of_other_windows():
            return
        if not self.on and self._context.settings.get(_WAS_ON, bool, False) and other_screens(self._context.window):
            offer = Deliberate("Open it again", partial(self._context.actions.trigger, "player-screen"))
            self._context.notices.post(_NOTICE, "accent", "The player screen was on last time.", [offer])
            self._context.notices.clear_later(_NOTICE)

    def _warn_of_other_windows(self) -> bool:
        """Returns whether another has an audience."""
        notices, others = self._context.notices, self._curtain.watched.others()
        if others or self.on:
            self._curtain.watched.watch()
        if not others:
            notices.clear(_ELSEWHERE)
        elif self.on:
            message = "Another Fracas window has a player screen or phones too. Close one of the two."
            notices.keep_up(_ELSEWHERE, "warn", message, [], others)
        else:
            message = "Another Fracas window is open, and that is the one that the players watch."
            notices.keep_up(
                _ELSEWHERE, "warn", message, [Deliberate("Close this one", self._context.window.close)], others
            )
        return bool(others)

    def preview(self) -> QWidget:
        """A new live preview, which the caller owns."""
        preview = ScreenPreview(self.show)
        preview.set_tag(self._tag())
        self.tag_changed.connect(preview.set_tag)
        preview.clicked.connect(self._enlarge_preview)
        return preview

    def _enlarge_preview(self) -> None:
        from ui.projector.large_preview import LargePreview

        if (shown := self._context.window.findChild(LargePreview)) and shown.isVisible():
            shown.dismiss()
        else:
            self._context.session_changed.connect(LargePreview(self.show, self._context.window).dismiss)

    def toggle(self) -> None:
        if self.on:
            self._turn_off()
        else:
            self._curtain.expect_an_audience()
            self.on = True
            self._place()
            self._context.settings.set(_WAS_ON, True)
            self._warn_of_other_windows()

    def _turn_off(self) -> None:
        self.shut_down()
        self._context.settings.set(_WAS_ON, False)

    def shut_down(self) -> None:
        screen, self.screen = self.screen, None
        self.on, self._filling = False, None
        if screen:
            screen.hide()
            screen.deleteLater()
        self._curtain.note_what_is_seen()
        self._announce()

    def set_phones_on(self, on: bool) -> None:
        """Phones need the curtain between encounters, as a screen does."""
        if on:
            self._curtain.expect_an_audience()
        self._phones_on = on
        self._curtain.note_what_is_seen()

    def invite(self, invitation: tuple[str, Modules] | None) -> None:
        """Show the phones' link and its code, or with None the fight again."""
        hint = "Join the same Wi-Fi, point your camera here, and tap your character."
        self.show.set_card(LinkCard("Play from your phone", *invitation, hint) if invitation else None)
        if invitation and not self.on:
            self.toggle()

    def _view(self) -> PlayerView | None:
        if (session := self._context.session) is None:
            return None
        fight = with_hidden(session.held_at or session.fight, session.withheld)
        return with_correction_told(player_view(fight, session.out_of_turn), fight)

    def _follow_session(self) -> None:
        self._curtain.follow(self._context.session)
        if self._context.session:
            self._context.session.changed.connect(self._stepped)
            self._context.session.out_of_turn_changed.connect(self.show.refresh)
            self._context.session.withheld_changed.connect(self.show.refresh)
            self._context.session.foreseen.connect(self._get_ready)
        self.show.start_over()

    def _stepped(self) -> None:
        step = self._context.session and self._context.session.fight.history.to_undo
        if step and len(step.after.combatants) - len(step.before.combatants) >= _CROWD:
            # Laying a crowd out for both windows in one go would keep the GM's next key waiting.
            start_task(self, self._refresh_in_a_turn_of_its_own())
        else:
            self.show.refresh()

    def _refresh_in_a_turn_of_its_own(self) -> Turns[None]:
        yield
        self.show.refresh()

    def _get_ready(self, fight: Fight) -> None:
        if self.screen:
            self.screen.get_ready_for(player_view(fight))

    # The menu

    def _offer_actions(self) -> None:
        show, context = self.show, self._context
        menu = partial(Action, menu="Players")
        actions = [
            menu("player-screen", "Player screen", self.toggle, keys=("F5",), checked=lambda: self.on),
            menu("curtain", "Curtain", self._curtain.toggle, keys=("F6",), checked=lambda: show.curtain),
            menu(
                "large-preview",
                "Large preview",
                self._enlarge_preview,
                keys=(LARGE_PREVIEW_KEY,),
                enabled=context.has_session,
            ),
            menu("turn-clock", "Turn clock", self._toggle_clock, section=2, checked=lambda: show.clock),
            menu("animations", "Animations", self._toggle_motion, section=2, checked=lambda: show.animated),
            menu(
                "unhide-on-action",
                "Reveal the hidden when they act",
                self._toggle_unhiding,
                section=3,
                enabled=context.has_session,
                checked=lambda: bool(context.session and context.session.fight.encounter.unhide_on_action),
            ),
        ]
        context.actions.offer("projector", actions)

    def _offer_screens(self) -> None:
        def choice(name: str | None, title: str) -> Action:
            return Action(
                "show-in-window" if name is None else f"show-on:{name}",
                title,
                partial(self._choose, name),
                "Players/Where to show it",
                section=1,
                enabled=lambda: name is None or name in other_screens(self._context.window),
                checked=lambda: self._destination() == name,
            )

        screens = [choice(name, f"Full screen on {words}") for name, words in described_screens().items()]
        self._context.actions.offer("screens", [*screens, choice(None, "In an ordinary window")])

    def _toggle_clock(self) -> None:
        self.show.set_clock(not self.show.clock)
        self._context.settings.set(_CLOCK, self.show.clock)

    def _toggle_motion(self) -> None:
        self.show.set_animated(not self.show.animated)
        self._context.settings.set(_ANIMATED, self.show.animated)

    def _toggle_unhiding(self) -> None:
        if session := self._context.session:
            session.do(UnhideOnAction(not session.fight.encounter.unhide_on_action))

    def _choose(self, name: str | None) -> None:
        self._context.settings.set(_WINDOWED, name is None)
        if name is not None:
            self._context.settings.set(_SCREEN, name)
        if self.on:
            self._place()

    # Where it goes

    def _destination(self) -> str | None:
        """The remembered screen, or else another that is not the GM's. None for an ordinary window."""
        others = [] if self._context.settings.get(_WINDOWED, bool, False) else other_screens(self._context.window)
        remembered = self._context.settings.get(_SCREEN, str, "")
        return remembered if remembered in others else next(iter(others), None)

    def _place(self) -> None:
        # A new window each time: a window manager would put an old one back where it last saw it.
        self.shut_down()
        window = self.screen = PlayerScreen(self.show)
        window.closed.connect(self._turn_off)
        window.moved.connect(self._moving.start)
        self._keys.follow(window)
        if handle := self._context.window.windowHandle():
            handle.screenChanged.connect(self._screens_moved, Qt.ConnectionType.UniqueConnection)
        self.on, self._filling, behind = True, self._destination(), False
        if self._filling is not None and (screen := screen_named(self._filling)):
            if not self._context.settings.get(_SCREEN, str, ""):
                self._context.settings.set(_SCREEN, self._filling)
            window.setScreen(screen)
            window.setGeometry(screen.geometry())
            window.setCursor(Qt.CursorShape.BlankCursor)
            # Not showFullScreen, which asks for the keyboard.
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        elif (place := place_beside(self._context.window)) is not None:
            window.setGeometry(place)
        else:
            behind = True
            window.setGeometry(place_behind(self._context.window))
            # A window manager stacks a window only once it is showing.
            window.appeared.connect(window.lower)
            window.appeared.connect(self._context.window.raise_)
        window.setVisible(True)
        self._curtain.note_what_is_seen()
        self._announce()
        if behind:
            message = "The player screen is open behind this window, so that it covers none of your controls."
            self._context.notices.post(_NOTICE, "accent", message, [("Bring it forward", self._bring_forward)])

    def _bring_forward(self) -> None:
        self._context.notices.clear(_NOTICE)
        if self.screen:
            self.screen.raise_()

    def _unplugged(self) -> bool:
        return self.on and self.screen is not None and self.screen.isHidden()

    def _screen_added(self, screen: QScreen) -> None:
        self._newcomers.add(screen.name())
        screen.geometryChanged.connect(self._screens_moved)
        self._screens_moved()

    def _screens_moved(self) -> None:
        """Switching to mirroring, or back, may change nothing but where the screens lie."""
        if self._filling is None:
            self._newcomers.update(other_screens(self._context.window))
        self._uncover_the_gm()
        self._settling.start()

    def _uncover_the_gm(self) -> None:
        if self.screen is None or self._filling is None or self._unplugged():
            return
        if self._filling not in other_screens(self._context.window) or lies_over(self.screen, self._context.window):
            self.screen.hide()
            self._announce()

    def _screen_removed(self, gone: QScreen) -> None:
        left = [each for each in QGuiApplication.screens() if each is not gone]
        if self.screen and self._filling is not None and (gone.name() == self._filling or len(left) < 2):
            self.screen.hide()
            self._announce()
        self._settling.start()

    def _screens_settled(self) -> None:
        self._offer_screens()
        self._uncover_the_gm()
        newcomers, self._newcomers = self._newcomers, set()
        # Move only to a newly added screen: with three, one of the others may be the GM's too.
        arrived = self._destination() in (*newcomers, self._filling) and self._destination() is not None
        if self.on and arrived and (self._filling is None or self._unplugged()):
            self._place()

    def _tag(self) -> str:
        if self._unplugged():
            return "Unplugged"
        return " · ".join(["Screen off"] * (not self.on) + ["Curtain"] * self.show.curtain)

    def _keep_awake(self, wanted: bool) -> None:
        if wanted and self._awake is None:
            self._awake = StayAwake()
        elif not wanted and self._awake:
            self._awake.release()
            self._awake = None

    def _announce(self) -> None:
        if self._unplugged():
            until = "it has a screen of its own" if screen_named(self._filling or "") else "its screen is plugged in"
            self._context.notices.post(_NOTICE, "warn", f"The player screen is hidden until {until} again.")
        else:
            self._context.notices.clear(_NOTICE)
        self._keep_awake(self.on and not self._unplugged())
        self.tag_changed.emit(self._tag())
        self._context.actions.changed.emit()
