"""What can get an image, and giving it one: at once from a drop or a paste, or in the dialog."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QMimeData

from tracker.commands.images import SetBackdrop, SetImage
from tracker.commands.roster import title_names
from tracker.disk.images import keep_avatar, keep_backdrop
from tracker.model.encounter import AnyCombatant
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.placement import group_members
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from ui.context.notices import Offer
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.images.sources import image_in

if TYPE_CHECKING:
    from PIL.Image import Image

NOTICE = "picture"


class ImageTarget(NamedTuple):
    """`what` is such as "picture of Ann". `use` takes a hash, or None to remove the image, and may raise `Refusal`."""

    what: str
    current: str | None
    use: Callable[[str | None], object]
    crops: bool = True
    alias: "ImageTarget | None" = None
    """Where the players' image goes, if they do not see this one."""


def _carry_out(session: Session, make: Callable[[str | None], Command], image_hash: str | None) -> None:
    if refusal := session.attempt(make(image_hash)):
        raise refusal


def combatants_target(session: Session, ids: tuple[Who, ...], alias: bool = False) -> ImageTarget:
    chosen = [session.scene[who] for who in ids]
    hashes = (each.alias_image_hash if alias else each.image_hash for each in chosen)
    what = f"picture of {'the alias of ' * alias}{_whose(session.scene, ids)}"
    use = partial(_carry_out, session, lambda image_hash: SetImage(ids, image_hash, alias))
    disguised = [each for each in chosen if each.alias and not alias]
    seen = _alias_instead(session, disguised) if disguised else None
    return ImageTarget(what, next(filter(None, hashes), None), use, alias=seen)


def _whose(scene: AnyScene, ids: tuple[Who, ...]) -> str:
    group = scene[ids[0]].group
    whole = group and ids[1:] and {each.id for each in group_members(scene, group)} == set(ids)
    return f"the group {group}" if whole else title_names(scene, ids)


def _alias_instead(session: Session, disguised: list[AnyCombatant]) -> ImageTarget:
    """A drop sets the true image first. If it was meant for the alias, they get back the one that they had."""
    target = combatants_target(session, tuple(each.id for each in disguised), alias=True)

    def use(image_hash: str | None) -> None:
        now = session.scene
        replaced = [each for each in disguised if each.id in now and now[each.id].image_hash != each.image_hash]
        for own in dict.fromkeys(each.image_hash for each in replaced):
            session.do(SetImage(tuple(each.id for each in replaced if each.image_hash == own), own))
        target.use(image_hash)

    return target._replace(use=use)


def backdrop_target(session: Session) -> ImageTarget:
    return ImageTarget("backdrop", session.scene.frame.backdrop_hash, partial(_carry_out, session, SetBackdrop), False)


def ask_for_image(context: WindowContext, target: ImageTarget, image: "Image | None" = None) -> None:
    from ui.images.dialog import ImageDialog

    context.notices.clear(NOTICE)
    dialog = ImageDialog(context, target.what[0].upper() + target.what[1:], target.current, target.use, target.crops)
    if image:
        dialog.show_image(image)
    dialog.open()


def take_image(context: WindowContext, target: ImageTarget, mime: QMimeData) -> None:
    """Set it with the usual crop. The notice keeps the whole image, for another."""
    try:
        image = image_in(mime)
        target.use(keep_avatar(image) if target.crops else keep_backdrop(image))
    except Refusal as refusal:
        context.notices.post(NOTICE, "bad", refusal.message)
        return
    offers: list[Offer] = [("Crop…", partial(ask_for_image, context, target, image))] if target.crops else []
    message = f"The {target.what} is set."
    if alias := target.alias:
        message += " Players do not see it, since there is an alias."
        offers.append(("For the alias instead…", partial(ask_for_image, context, alias, image)))
    context.notices.post(NOTICE, "good", message, offers)
