"""Images: made small and anonymous, and kept under the hash of their content, outside any encounter's file."""

import io
import re
import warnings
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.disk.atomic import not_saved, write_file
from tracker.disk.folders import data_folder
from tracker.disk.read_bytes import NO_MEMORY, read_bytes, read_if_there, unreadable
from tracker.model.encounter import IMAGE_HASH
from tracker.text.refusal import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_BYTES = 30 * 2**20
MAX_PIXELS = 50_000_000
AVATAR_SIDE = 512
BACKDROP_SIDE = 1920
SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")

Crop = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the upright image."""

# Pillow reads many more, and some of those by running other programs.
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_STORED = {".jpg": b"\xff\xd8\xff", ".png": b"\x89PNG"}
_TOO_MANY_PIXELS = f"The picture has more than the limit of {MAX_PIXELS // 10**6} megapixels."

_other_folders: list[Path] = []


def also_look_in(folder: Path) -> None:
    """Find images in this folder too, such as a campaign's."""
    if folder not in _other_folders:
        _other_folders.append(folder)


def other_folders() -> tuple[Path, ...]:
    """Those given to `also_look_in`, for another process to be told of."""
    return tuple(_other_folders)


def image_folder() -> Path:
    return data_folder() / "pictures"


def image_path(image_hash: str | None) -> Path | None:
    """The file of an image. None if there is no hash, or the file is missing."""
    if not image_hash or not re.fullmatch(IMAGE_HASH, image_hash):
        return None
    paths = (folder / f"{image_hash}{suffix}" for folder in (image_folder(), *_other_folders) for suffix in _STORED)
    try:
        return next((path for path in paths if path.is_file()), None)
    except OSError:
        return None


def stored_image(image_hash: str | None) -> bytes | None:
    """An image's content. None if it is missing, or is not what its hash says."""
    try:
        data = (path := image_path(image_hash)) and read_if_there(path, MAX_IMAGE_BYTES)
    except Refusal:
        return None
    return data if data and hash_of(data) == image_hash else None


def hash_of(data: bytes) -> str:
    import hashlib

    return hashlib.sha256(data).hexdigest()[:32]


def stored_suffix(data: bytes) -> str | None:
    """The suffix under which the store would keep this content, or None if it keeps no such thing."""
    return next((suffix for suffix, start in _STORED.items() if data.startswith(start)), None)


def is_prepared(data: bytes) -> bool:
    """Whether someone else's content is fit for the store: a whole image of our formats, and no larger than ours."""
    try:
        return bool(stored_suffix(data)) and max(decode_image(data, BACKDROP_SIDE + 1).size) <= BACKDROP_SIDE
    except Refusal:
        return False


def keep_image(data: bytes, folder: Path | None = None) -> str:
    """Store a prepared image, unless it is there already. Returns its hash. Raises `Refusal`."""
    image_hash = hash_of(data)
    path = (folder or image_folder()) / f"{image_hash}{stored_suffix(data)}"
    if read_if_there(path) != data:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise not_saved(path, error) from error
        write_file(path, data)
    return image_hash


def copy_images(hashes: Iterable[str | None], folder: Path) -> None:
    """Keep a copy of each of these in another folder. Missing ones are skipped. Raises `Refusal`."""
    for data in filter(None, map(stored_image, set(hashes))):
        keep_image(data, folder)


def read_image(path: Path | str, side: int = BACKDROP_SIDE) -> "Image":
    """As `decode_image`, from a file."""
    data = read_bytes(path, MAX_IMAGE_BYTES)
    try:
        return decode_image(data, side)
    except Refusal as refusal:
        raise unreadable(path, refusal) from None


def require_few_enough_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise Refusal(_TOO_MANY_PIXELS)


def decode_image(data: bytes, side: int = BACKDROP_SIDE) -> "Image":
    """Upright, in RGB or RGBA, at most `side` wide and high, and with no metadata. Raises `Refusal`."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    if len(data) > MAX_IMAGE_BYTES:
        raise Refusal(f"It is larger than the limit of {MAX_IMAGE_BYTES >> 20} MB.")
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):
            found = Image.open(io.BytesIO(data), formats=[each for each in _FORMATS if each in Image.OPEN])
            # Only the header has been read so far.
            require_few_enough_pixels(*found.size)
            found.draft(None, (side, side))
            image = _in_rgb(ImageOps.exif_transpose(found))
            image.thumbnail((side, side), Image.Resampling.LANCZOS)
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise Refusal("It is not a picture in PNG, JPEG, WebP, GIF, BMP, TIFF or AVIF.") from None
    except MemoryError:
        raise Refusal(NO_MEMORY) from None
    except Refusal:
        raise
    except Exception:
        # Each of Pillow's decoders has its own errors for a damaged file.
        raise Refusal("The picture is damaged or cut short.") from None
    return Image.frombytes(image.mode, image.size, image.tobytes())


@lru_cache(maxsize=64)
def _thumbnail(data: bytes, side: int) -> bytes:
    file = io.BytesIO()
    decode_image(data, side).save(file, "PNG")
    return file.getvalue()


def thumbnail(image_hash: str | None, side: int) -> bytes | None:
    """A small PNG of a stored image. None if it is missing or damaged."""
    try:
        return (data := stored_image(image_hash)) and _thumbnail(data, side)
    except Refusal:
        return None


def _in_rgb(image: "Image") -> "Image":
    if image.mode.startswith("I"):
        # Converting 16-bit grey directly would clip it to white.
        image = image.convert("I").point(lambda value: value / 256).convert("L")
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    return image.convert("RGB") if image.getchannel("A").getextrema() == (255, 255) else image


def default_crop(width: int, height: int) -> Crop:
    """The largest square: in the middle of a wide image, and near the top of a tall one, where the face is."""
    side = min(width, height)
    left, top = (width - side) / 2, (height - side) / 5
    return left / width, top / height, (left + side) / width, (top + side) / height


def keep_avatar(image: "Image", crop: Crop | None = None) -> str:
    """Store a square of a decoded image. Returns its hash. Raises `Refusal`."""
    from PIL.Image import Resampling

    left, top, right, bottom = crop or default_crop(*image.size)
    box = (left * image.width, top * image.height, min(right, 1) * image.width, min(bottom, 1) * image.height)
    side = max(1, min(AVATAR_SIDE, round(box[2] - box[0])))
    return keep_backdrop(image.resize((side, side), Resampling.LANCZOS, box))


def keep_backdrop(image: "Image") -> str:
    """Store the whole of a decoded image. Returns its hash. Raises `Refusal`."""
    file = io.BytesIO()
    if image.mode == "RGBA":
        image.save(file, "PNG")
    else:
        image.save(file, "JPEG", quality=88)
    return keep_image(file.getvalue())
