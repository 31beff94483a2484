"""The commands that give a combatant or the encounter an image. The engine turns a file's name into a hash first."""

import re
from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.model.encounter import IMAGE_HASH
from tracker.model.records import About, Text
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, named
from tracker.text.refusal import Refusal

ImageFile = Annotated[Text | None, About("A picture's file, or none", label="File")]


def stored_hash(file: str | None) -> str | None:
    return file if file and re.fullmatch(IMAGE_HASH, file) else None


class SetImage(Command, frozen=True):
    """Give combatants a picture. Players see it unless there is an alias, which has a picture of its own."""

    verb = "picture"
    who: Names
    file: ImageFile
    alias: Annotated[bool, About("It is the alias's picture")] = False

    @property
    def _field(self) -> str:
        return "alias_image_hash" if self.alias else "image_hash"

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if self.file is None and not any(getattr(scene[who], self._field) for who in self.who):
            yield Refusal("There is no picture to remove.", "file")

    def run(self, scene: AnyScene) -> None:
        for who in self.who:
            scene.put(replace(scene[who], **{self._field: stored_hash(self.file)}))
        whose = "the alias of " if self.alias else ""
        scene.say(f"The GM {'sets' if self.file else 'removes'} the picture of {whose}", *named(self.who))

    def title(self, scene: AnyScene) -> str:
        return f"Picture of {title_names(scene, self.who)}"


class SetBackdrop(Command, frozen=True):
    """Put a picture behind the player screen and on its curtain."""

    verb = "backdrop"
    file: ImageFile

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if self.file is None and scene.frame.backdrop_hash is None:
            yield Refusal("There is no backdrop to remove.", "file")

    def run(self, scene: AnyScene) -> None:
        scene.set_frame(backdrop_hash=stored_hash(self.file))
        scene.say(f"The GM {'sets' if self.file else 'removes'} the backdrop")


IMAGE_COMMANDS = (SetImage, SetBackdrop)
