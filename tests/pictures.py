"""Image files as cameras and drawing programs write them."""

from PIL import Image


def picture_file(path, color="red", size=(900, 600), mode="RGB", **options):
    Image.new(mode, size, color).save(path, **options)
    return path
