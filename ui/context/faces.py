"""The faces of combatants, for `paint_face` and `Avatar`."""

from weakref import WeakKeyDictionary

from tracker.disk.images import image_path
from tracker.model.player_layout import Portrait
from tracker.model.records import Who
from tracker.scene.portraits import monograms_in
from tracker.scene.scene import AnyScene
from ui.widgets.avatar import Face

_monograms: WeakKeyDictionary[AnyScene, dict[Who, str]] = WeakKeyDictionary()


def face_of(scene: AnyScene, who: Who) -> Face:
    """As the GM sees them. The scene must be one that is only read, such as a session's."""
    if scene not in _monograms:
        _monograms[scene] = monograms_in(scene)
    return Face(_monograms[scene][who], image_path(scene[who].image_hash))


def public_face(portrait: Portrait) -> Face:
    """As the players see them."""
    return Face(portrait.monogram or portrait.name[:1], image_path(portrait.image_hash))
