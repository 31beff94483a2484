"""Widgets and painting functions in the app's look. They know nothing of the game."""

from ui.widgets.badges import Avatar, ChipWidget
from ui.widgets.button import Button
from ui.widgets.card_face import RANKS, paint_card
from ui.widgets.cards import CardPicker, CardWidget
from ui.widgets.label import ErrorLabel, FieldLabel, Label, NameLabel, plain_tip
from ui.widgets.layouts import FlowLayout, clear_layout, column, row, scrolled
from ui.widgets.painting import (
    CENTER,
    LEFT,
    RIGHT,
    chip_height,
    chip_width,
    key_cap_width,
    paint_avatar,
    paint_bar,
    paint_box,
    paint_chip,
    paint_key_cap,
    paint_name,
    paint_names,
    paint_text,
    text_width,
)
from ui.widgets.surfaces import Banner, Surface

__all__ = [
    "CENTER",
    "LEFT",
    "RANKS",
    "RIGHT",
    "Avatar",
    "Banner",
    "Button",
    "CardPicker",
    "CardWidget",
    "ChipWidget",
    "ErrorLabel",
    "FieldLabel",
    "FlowLayout",
    "Label",
    "NameLabel",
    "Surface",
    "chip_height",
    "chip_width",
    "clear_layout",
    "column",
    "key_cap_width",
    "paint_avatar",
    "paint_bar",
    "paint_box",
    "paint_card",
    "paint_chip",
    "paint_key_cap",
    "paint_name",
    "paint_names",
    "paint_text",
    "plain_tip",
    "row",
    "scrolled",
    "text_width",
]
