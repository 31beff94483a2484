"""Make the pictures of phones.md: `python -m docs.phone_screenshots`. It needs Chromium, and no screen."""

import os
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from PySide6.QtWidgets import QApplication

from benchmarks.probes import until_quiet
from tests.ui.phones.browser import Phone, chromium
from tracker import rule_set
from tracker.library.examples import example_fight
from ui.style import theme
from ui.window.main_window import MainWindow

PICTURES = Path(__file__).parent / "pictures"
SIZE, GAP = (360, 720), 16


def side_by_side(shots: list[bytes]) -> Image.Image:
    whole = Image.new("RGB", (GAP + len(shots) * (SIZE[0] + GAP), SIZE[1] + 2 * GAP), "#0b0c0f")
    for place, shot in enumerate(shots):
        whole.paste(Image.open(BytesIO(shot)), (GAP + place * (SIZE[0] + GAP), GAP))
    return whole


def main() -> None:
    with tempfile.TemporaryDirectory() as home, chromium() as browser:
        os.environ.update(FRACAS_HOME=home, FRACAS_HOST="127.0.0.1")
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
        theme.apply(QApplication([]), "dark")
        window = MainWindow()
        window.start()
        window.files.open_copy(example_fight(rule_set("sporebound")), "The glasshouse")
        window.show()
        until_quiet(1)
        window.context.actions.trigger("phones")
        while window.workspace.side.page is None:
            until_quiet(0.05)
        session, link = window.context.session, window.phones.hosting.link
        juniper, moss = Phone(browser, link, SIZE).sit("Juniper"), Phone(browser, link, SIZE, "light").sit("Moss")
        Phone(browser, link, SIZE).sit("Wren").context.close()
        juniper.tap("5 of Hearts")
        for line in ("card Moss 8C", "card Wren 2D", "card Gardener 10H"):
            session.do(line)
        juniper.sees("4 of 13")
        shots = [juniper.page.screenshot()]
        until_quiet(1)
        window.grab().save(str(PICTURES / "phones-card.png"))
        for line in ("reveal", 'attack Wren "Husk 1"'):
            session.do(line)
        juniper.sees("Your turn")
        moss.sees("must wait")
        side_by_side([*shots, juniper.page.screenshot(), moss.page.screenshot()]).save(PICTURES / "phones.png")
        window.close()


if __name__ == "__main__":
    main()
