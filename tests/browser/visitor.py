"""Someone playing `hearts demo` in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from cogs.words import ENGLISH

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
PHONE, DESKTOP = (390, 844), (1100, 900)
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
CARD = re.compile(r"(\d+|\b[JQKA]|Joker)[•✓]?$")
_PICTURES_LOADED = (
    "() => [...document.querySelectorAll('article img')].every(it => it.naturalWidth)"
)
_PATIENCE_MS = 20_000
# The Preview has only a dark theme. These are near Discord's light one.
_LIGHT_THEME = """:root, .preview-app, .discord-preview {
    --discord-bg: #fbfbfb; --discord-surface: #f2f3f5; --discord-control: #ebedef;
    --discord-hover: #f2f3f5; --discord-text: #323339; --discord-muted: #5c5e66;
    --discord-subtle: #4e5058; --discord-border: #dcdde0; --component-surface: #fff;
    --component-border: #dcdde0; --button-alt: #e3e5e8; --button-alt-hover: #d7d9dc;
    --code-surface: #f2f3f5; --code-text: #323339; --input-surface: #ebedef;
} article, .text-display, .markdown-paragraph { color: #323339 !important }
.button-style-2 { color: #323339 !important; background: #e3e5e8 !important }"""
# The height that wrapping adds to a panel's text, if every name had twelve letters.
_WRAPPED_LINES = """panel => {
    const copy = panel.querySelector('.text-display').cloneNode(true);
    copy.innerHTML = copy.innerHTML.replace(/Cog|Chip|Bolt|Gizmo|Pixel|Byte/g, 'Alexandrovna');
    panel.querySelector('.text-display').after(copy);
    const wrapped = copy.offsetHeight;
    copy.style.whiteSpace = 'nowrap';
    copy.querySelectorAll('*').forEach(it => it.style.whiteSpace = 'nowrap');
    const extra = wrapped - copy.offsetHeight;
    copy.remove();
    return extra;
}"""


class Visitor:
    def __init__(self, page):
        self.page = page
        self.say = ENGLISH
        self.conversation = page.get_by_role("region", name="Conversation")
        self.messages = self.conversation.get_by_role("article")

    @property
    def panel(self):
        return self.messages.filter(
            has=self.page.get_by_role("button", name=self.say("Refresh"))
        ).last

    @property
    def board(self):
        """The first table's, which comes after the challenge."""
        return self.messages.nth(1)

    @property
    def tournament(self):
        return self.messages.filter(has_text="Hearts tournament").last

    @property
    def playable(self):
        return self.panel.get_by_role("button", name=CARD, disabled=False)

    def tap(self, button):
        with self.page.expect_response(
            lambda it: it.request.method == "POST" and "action" in it.url
        ):
            button.click()
        self.page.wait_for_timeout(350)  # the page draws the answer a moment after it arrives

    def press(self, label):
        self.tap(
            self.conversation.get_by_role("button", name=re.compile(f"^{self.say(label)}")).last
        )

    def choose(self, select, option):
        self.conversation.get_by_role("combobox", name=select).last.click()
        self.tap(self.page.get_by_role("option", name=re.compile(option)))

    def command(self, name, choice=None):
        box = self.conversation.get_by_role("textbox", name="Message")
        box.fill(f"/{name}")
        self.page.get_by_role("option", name=f"/{name}").first.click()
        if choice:  # of the option that has the subcommand's name
            self.page.get_by_role("option", name=re.compile(f"^{name.split()[-1]}")).first.click()
            self.page.get_by_role("option", name=choice).first.click()
        self.tap(self.conversation.get_by_role("button", name=re.compile("Send|Run")).last)

    def become(self, name):
        self.page.get_by_role("combobox", name="Viewing as").select_option(label=name)
        self.page.wait_for_timeout(700)

    def go_to(self, place):
        select = self.page.get_by_role("combobox", name="Channel", exact=True)
        select.select_option(select.locator("option", has_text=place).first.get_attribute("value"))
        self.page.wait_for_timeout(1000)

    def skip(self, span):
        self.page.get_by_role("combobox", name="Skip ahead").select_option(label=span)

    def awaits_move(self):
        """Wait for a turn or for the end of the game, and say whether it was a turn."""
        self.playable.or_(
            self.panel.get_by_role("button", name=self.say("Replay"))
        ).first.wait_for()
        return self.playable.count() > 0

    def choose_pass(self, indexes=(-1, -2, -3)):
        for index in indexes:
            self.tap(self.playable.nth(index))

    def play_a_card(self):
        self.page.wait_for_timeout(300)  # or it would count as a double tap
        self.tap(self.playable.first)

    def wrapping(self):
        self.page.wait_for_function(_PICTURES_LOADED)  # until then an emoji is its long name
        return self.panel.evaluate(_WRAPPED_LINES)

    def use_light_theme(self):
        self.page.add_style_tag(content=_LIGHT_THEME)

    def photograph(self, path):
        self.page.mouse.move(0, 0)
        self.messages.last.scroll_into_view_if_needed()
        self.page.wait_for_timeout(600)
        self.page.wait_for_function(_PICTURES_LOADED)
        self.conversation.screenshot(path=path)


@contextmanager
def visit_demo(size, scale=1):
    from playwright.sync_api import sync_playwright  # an extra that only these checks need

    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1:\S+", demo.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
                viewport = dict(zip(("width", "height"), size, strict=True))
                page = browser.new_page(
                    viewport=viewport, device_scale_factor=scale, bypass_csp=True
                )
                page.set_default_timeout(_PATIENCE_MS)
                page.goto(url)
                yield Visitor(page)
        finally:
            demo.terminate()
