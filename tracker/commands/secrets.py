"""The commands that change what is secret after it was written."""

from collections.abc import Iterator, Sequence
from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.model.records import About, Name, Text, Who
from tracker.scene.command import Command
from tracker.scene.disguises import IS_IN_TRUTH
from tracker.scene.gm_texts import SHARED_KINDS, GmText, TextKind, mark, texts_of
from tracker.scene.numbering import Gap, blended_in, gaps, misfits, numbered_aliases, renumbered
from tracker.scene.placement import checked_fields, note_number
from tracker.scene.scene import AnyScene, named
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted, shortened


class _ChangeAudience(Command, frozen=True):
    makes_secret: ClassVar[bool]
    text: Annotated[Text, About("A condition, order, goal, Zone or title, or a team's or group's name")]
    who: Annotated[tuple[Who, ...], About("Only where these have it", label="Names")] = ()
    kind: Annotated[TextKind | None, About("Only where it is this kind of text")] = None

    def _places(self, scene: AnyScene) -> list[GmText]:
        wanted, owners = fold(self.text), set(self.who)
        found = [each for each in texts_of(scene.rules, scene.freeze()) if fold(each.text) == wanted]
        chosen = [each for each in found if self.kind in (None, each.kind) and (not owners or each.owner in owners)]
        # What is on the table, such as a Zone, is one thing for everyone who has it on their sheet.
        if any(each.kind in SHARED_KINDS for each in chosen) and any(each.kind == "table" for each in found):
            chosen += [each for each in found if each.kind in SHARED_KINDS and each not in chosen]
        return chosen

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        places = self._places(scene)
        if not places:
            yield Refusal(
                f"There is no condition, order, goal, Zone, title, team or group {quoted(self.text)}.", "text"
            )
        elif all(each.secret == self.makes_secret for each in places):
            yield Refusal(f"{quoted(self.text)} is {self.verb} already.", "text")

    def run(self, scene: AnyScene) -> None:
        for each in self._places(scene):
            mark(scene, each, self.makes_secret)
        scene.say(f"“{shortened(self.text)}” is {self.verb}")

    def title(self, scene: AnyScene) -> str:
        return f"Make “{shortened(self.text)}” {self.verb}"


class MakeSecret(_ChangeAudience, frozen=True):
    """Keep a text that is already written from the players."""

    verb = "secret"
    makes_secret = True


class MakePublic(_ChangeAudience, frozen=True):
    """Let the players read a text that was the GM's."""

    verb = "public"
    makes_secret = False


def audience_change(places: Sequence[GmText], secret: bool) -> Command:
    """The command that makes one text secret or public in these places."""
    kinds, ids = {each.kind for each in places}, tuple(each.owner for each in places if isinstance(each.owner, int))
    kind = "table" if kinds == set(SHARED_KINDS) else places[0].kind if len(kinds) == 1 else None
    return (MakeSecret if secret else MakePublic)(places[0].text, ids if len(ids) == len(places) else (), kind)


class Alias(Command, frozen=True):
    """The name that players see instead of the true one. Several get a number each."""

    verb = "alias"
    who: Names
    text: Annotated[Name | None, About("Beggar, or none to unmask", label="Alias", needs_its_none=True)]
    announce: Annotated[bool, About("With none: tell the players who it is")] = False

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if self.announce and self.text:
            yield Refusal("Announcing tells players the true name. It goes with the alias none.", "announce")

    def run(self, scene: AnyScene) -> None:
        masks = {who: scene[who].alias for who in self.who if self.announce and not scene[who].hidden}
        aliases = numbered_aliases(list(scene), self.who, self.text) if self.text else dict.fromkeys(self.who)
        for who, alias in aliases.items():
            scene.put(replace(scene[who], **checked_fields(scene.rules, {"alias": alias})[0]))
        known = f" as {listing(filter(None, aliases.values()), most=3)}" if self.text else " by the true name"
        scene.say("Players know ", *named(tuple(aliases)), known)
        for who in filter(masks.get, masks):
            scene.say(f"{masks[who]}{IS_IN_TRUTH}", who, public=True)

    def title(self, scene: AnyScene) -> str:
        return f"{'Alias of' if self.text else 'Unmask'} {title_names(scene, self.who)}"


class Renumber(Command, frozen=True):
    """Give those in sight the lowest numbers, so that Thug 1 and Thug 3 do not tell of a hidden Thug 2."""

    verb = "renumber"
    name: Annotated[Name | None, About("Such as Thug; every name otherwise", positional=True)] = None

    def _gaps(self, scene: AnyScene) -> list[Gap]:
        return [gap for gap in gaps(scene) if self._covers(gap.stem)]

    def _misfits(self, scene: AnyScene) -> dict[Who, str]:
        return {who: stem for who, stem in misfits(scene).items() if self._covers(stem)}

    def _covers(self, stem: str) -> bool:
        return self.name is None or fold(stem) == fold(self.name)

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not (self._gaps(scene) or self._misfits(scene)):
            yield Refusal(f"No number{f' of {quoted(self.name)}' if self.name else ''} gives anyone away.", "name")

    def run(self, scene: AnyScene) -> None:
        before = list(scene)
        scene.recast(blended_in(before, self._misfits(scene)))
        # Closing the gap among aliases can open one among the true names.
        for _ in range(2):
            for stem in [gap.stem for gap in self._gaps(scene)]:
                for gap in (gap for gap in self._gaps(scene) if gap.stem == stem):
                    scene.recast(renumbered(list(scene), gap))
        for each in scene:
            note_number(scene, each.name)
        changes = (
            f"{old.alias or old.name} → {new.alias or new.name}"
            for old, new in zip(before, scene, strict=True)
            if old != new
        )
        scene.say("The GM renumbers", detail=listing(changes))

    def title(self, scene: AnyScene) -> str:
        return f"Renumber {self.name}" if self.name else "Renumber"


SECRET_COMMANDS = (MakeSecret, MakePublic, Alias, Renumber)
