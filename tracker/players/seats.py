"""All that the phones are given at one moment: the player screen's view, and each seat's own sheet and choices."""

import zlib
from collections import Counter
from functools import cached_property
from itertools import count
from typing import Any

from msgspec.structs import asdict, replace

from tracker.engine.fight import Fight
from tracker.model.cards import Card
from tracker.model.characters import character_keys
from tracker.model.fields import Field, is_core_field, value_of
from tracker.model.records import Who, to_plain
from tracker.players.answering import offer_of
from tracker.players.asking import public_question
from tracker.players.view import player_view, public_scene
from tracker.ruleset.flat_sheet import flat_sheet
from tracker.ruleset.players_part import Choice, Offer, players_part
from tracker.scene.field_text import value_in_words
from tracker.scene.portraits import Portraits
from tracker.scene.scene import AnyScene
from tracker.text.sentences import fold
from tracker.text.tokens import quote

_OWN_CORE_FIELDS = ("name", "team", "group", "conditions", "image_hash")


def _tell_namesakes_apart(scene: AnyScene) -> None:
    """Two may share an alias, and a phone has to be able to name each."""
    uses = Counter(fold(each.name) for each in scene)
    seen = set()
    for each in sorted(scene, key=lambda each: each.id):
        if fold(each.name) in seen:
            name = next(name for number in count(2) if fold(name := f"{each.name} ({number})") not in uses)
            uses[fold(name)] = 1
            scene.put(replace(each, name=name))
        seen.add(fold(each.name))


class SeatViews:
    """It keeps nothing of the fight but its public scene, and any thread may read it."""

    def __init__(self, fight: Fight) -> None:
        self.rules, self.part = fight.rules, players_part(fight.rules)
        self.view = player_view(fight)
        self.scene = scene = public_scene(fight)
        self.question = public_question(fight, scene)
        # Made first, so that the monograms are those of the view.
        self._portraits = Portraits(scene)
        _tell_namesakes_apart(scene)
        keys = character_keys(fight.history, fight.encounter)
        self.seats = {keys[each.id]: each.id for each in scene if scene.team_of(each.id).players}
        """By the character's lasting key."""
        for who in self.seats.values():
            scene.put(replace(scene[who], sheet=self.part.own_sheet(scene.sheet(who))))
        self._pages: dict[str, dict[str, Any]] = {}
        self._faces: dict[Who, dict[str, Any]] = {}

    @cached_property
    def names(self) -> dict[str, str]:
        """The name of each seat."""
        return {character: self.scene.name(who) for character, who in self.seats.items()}

    def images_for(self, characters: list[str]) -> set[str]:
        own = (self.scene[self.seats[each]].image_hash for each in characters if each in self.seats)
        shown = (each.image_hash for each in self.view.stage.portraits)
        return set(filter(None, (self.view.backdrop_hash, *shown, *own)))

    def is_asked(self, who: Who) -> bool:
        return self.part.answers_questions and self.question is not None and self.question.who == who

    def offer(self, who: Who) -> Offer | None:
        if self.question and self.is_asked(who):
            return offer_of(self.question, self.view.question)
        return None if self.scene.frame.ending else self.part.offer(self.scene, who)

    def moment(self, offer: Offer | None) -> str:
        """Changes when a tap on this offer would no longer mean what the player meant."""
        return f"{zlib.crc32(repr((self.view.stage.heading, offer and offer.phase)).encode()):08x}"

    def page(self, character: str) -> dict[str, Any] | None:
        """What only this seat gets. None if the character is not in sight in this encounter."""
        if character in self.seats and character not in self._pages:
            who = self.seats[character]
            offer = self.offer(who)
            page = {
                "name": self.scene.name(who),
                "sheet": self._sheet(who),
                "facts": self._facts(who),
                "portrait": self._portraits.of(who),
                "offer": offer and self._plain_offer(offer),
                "moment": self.moment(offer),
            }
            self._pages[character] = to_plain(page)
        return self._pages.get(character)

    def _is_own(self, field: str) -> bool:
        return field in _OWN_CORE_FIELDS or not is_core_field(self.rules.sheet, field)

    def _sheet(self, who: Who) -> dict[str, Any]:
        return {name: value for name, value in flat_sheet(self.rules, self.scene, who).items() if self._is_own(name)}

    def _facts(self, who: Who) -> list[tuple[str, str]]:
        """The sheet in words, without what is blank or left at its default."""
        rules, facts = self.rules, []
        usual = {*rules.main_fields, *(column.field for column in rules.columns)}
        for name, field in rules.fields.items():
            value = value_of(self.scene[who], name)
            worth_saying = value != field.default or (name in usual and value)
            if worth_saying and not is_core_field(rules.sheet, name) and field.kind != "record":
                facts.append((field.label, self._in_words(field, value)))
        return [fact for fact in facts if fact[1]]

    def _in_words(self, field: Field, value: Any) -> str:
        if field.base is Card and value:
            return " ".join(card.face for card in (value if field.many else (value,)))
        return value_in_words(field, value, self.scene)

    def _plain_offer(self, offer: Offer) -> dict[str, Any]:
        plain = asdict(offer) | {"choices": [self._plain_choice(each) for each in offer.choices]}
        del plain["phase"]
        return plain

    def _plain_choice(self, choice: Choice) -> dict[str, Any]:
        """Without ids, whose gaps would count the hidden."""
        targets = [
            self._face(each.who) | {"word": each.word or quote(self.scene.name(each.who))} for each in choice.targets
        ]
        return asdict(choice) | {"targets": targets}

    def _face(self, who: Who) -> dict[str, Any]:
        if who not in self._faces:
            portrait = self._portraits.of(who)
            self._faces[who] = {"name": portrait.name, "monogram": portrait.monogram, "color": portrait.color}
        return self._faces[who]
