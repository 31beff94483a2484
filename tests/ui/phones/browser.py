"""An emulated phone in Chromium. While it waits, the window in this process keeps running."""

import shutil
import time
from contextlib import contextmanager

from PySide6.QtWidgets import QApplication

# Not localhost, which a browser trusts more than a table's network.
HOST = "table.test"
_QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
# This list replaces Playwright's own, so it repeats those that keep the browser off the network.
_UNWANTED = (
    "MediaRouter,DialMediaRouteProvider,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch,"
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,PaintHolding,DestroyProfileOnBrowserClose,"
    # Each phone's unseen address bar is a web page too, which costs as much as ours.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,WebUIReloadButton,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)
_LEAN = ("--disable-gpu", "--disable-software-rasterizer", f"--disable-features={_UNWANTED}")
_PATIENCE = 30
_FAULTS = """() => [...document.querySelectorAll("#page *")].flatMap((node) => {
    const box = node.getBoundingClientRect(), name = `${node.tagName}.${node.className} ${node.textContent}`;
    if (!box.width || node.matches(".unseen")) return [];
    if (box.left < -1 || box.right > innerWidth + 1) return [`off the page: ${name}`];
    if (!node.matches("button, input")) return [];
    if (box.width < 43.5 || box.height < 43.5) return [`too small for a thumb: ${name}`];
    if (node.matches("button") && node.scrollWidth > node.clientWidth + 1) return [`clipped: ${name}`];
    return node.textContent || node.ariaLabel || node.labels.length ? [] : [`unnamed: ${name}`];
})"""


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*_QUIET, *_LEAN, names, "--no-proxy-server"]
        )
        yield browser, playwright.devices["Pixel 7"]
        browser.close()


def until(condition, what=lambda: ""):
    deadline = time.monotonic() + _PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, what()
        QApplication.processEvents()
        time.sleep(0.02)
    return found


class Phone:
    def __init__(self, chromium, link, size=(320, 568), scheme="dark", **options):
        browser, device = chromium
        screen = {"viewport": {"width": size[0], "height": size[1]}, "device_scale_factor": 1}
        self.context = browser.new_context(**device | screen | options, color_scheme=scheme, reduced_motion="reduce")
        self.page, self.errors, self._tapped = self.context.new_page(), [], 0.0
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda said: "Security" in said.text and self.errors.append(said.text))
        self.page.goto(link.replace("127.0.0.1", HOST))

    @property
    def text(self):
        return self.page.locator("#page").text_content().replace("\ufe0e", "")

    def sees(self, words):
        until(lambda: words in self.text, lambda: f"no {words!r} in {self.text!r}")

    def button(self, name):
        """The last whose name is, or else holds, these words."""
        exact = self.page.get_by_role("button", name=name, exact=True)
        loose = self.page.get_by_role("button", name=name)
        until(loose.count, lambda: f"no button {name!r} in {self.text!r}")
        return (exact if exact.count() else loose).last

    def tap(self, *names):
        for name in names:
            button = self.button(name)
            # The page takes a quicker tap on a new question for half of a double tap.
            until(lambda: time.monotonic() - self._tapped > 0.3)
            button.tap()
            self._tapped = time.monotonic()

    def sit(self, name):
        self.tap(name)
        self.button("Sheet")
        return self

    def type(self, label, text):
        self.page.get_by_label(label).fill(text)

    def faults(self):
        """What is off the page, clipped, unnamed or too small for a thumb."""
        return self.page.evaluate(_FAULTS)

    def enlarge_text(self):
        self.page.evaluate("document.documentElement.style.fontSize = '200%'")
