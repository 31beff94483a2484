"""Choosing and cropping an image. Pillow is loaded with the first one."""
