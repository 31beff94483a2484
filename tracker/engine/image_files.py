"""Reading the file that a command names, before it runs: a command itself touches no disk."""

import os

from msgspec.structs import replace

from tracker.commands.images import SetBackdrop, SetImage
from tracker.disk.images import image_path, keep_avatar, keep_backdrop, read_image
from tracker.scene.command import Command


def with_image_stored(command: Command) -> Command:
    """The command, with the hash of a stored image in place of a file's name. Raises `Refusal`."""
    if not isinstance(command, SetImage | SetBackdrop) or command.file is None or image_path(command.file):
        return command
    image = read_image(os.path.expanduser(command.file))  # noqa: PTH111 (never raises)
    return replace(command, file=keep_avatar(image) if isinstance(command, SetImage) else keep_backdrop(image))
