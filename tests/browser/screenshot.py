"""Make the README's pictures by playing the demo: `make screenshot`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.visitor import visit_demo

_SIZE, _SCALE, _GAP = (520, 1300), 1.5, 24
_NO_SHADOWS = "* { box-shadow: none !important }"  # the folded sidebar casts one


def main():
    for name, take in (("screenshot", _of_a_game), ("challenge", _of_a_challenge)):
        with visit_demo(_SIZE, _SCALE) as visitor:
            _side_by_side(*take(visitor)).save(path := Path("docs", f"{name}.png"), optimize=True)
        print(f"Wrote {path}")


def _of_a_game(visitor):
    visitor.press("Deal")
    while visitor.awaits_move() and not _is_a_good_moment(visitor):
        _move(visitor)
    visitor.page.wait_for_timeout(8000)  # the board trails the panel by a few seconds
    visitor.page.mouse.move(0, 0)
    return _photograph(visitor.board), _photograph(visitor.panel)


def _of_a_challenge(visitor):
    visitor.press("Leave")
    visitor.page.set_default_timeout(200_000)  # par may have the search to compile
    for label in ("Play$", "Next deal"):
        visitor.press(label)
        while visitor.awaits_move():
            _move(visitor)
    visitor.press("Results")
    visitor.page.wait_for_timeout(6000)
    visitor.page.mouse.move(0, 0)
    return _photograph(visitor.messages.first), _photograph(visitor.messages.last)


def _move(visitor):
    if "Your pass" in visitor.panel.inner_text():
        visitor.choose_pass()
        visitor.press("Pass")
    else:
        visitor.play_a_card()


def _side_by_side(left, right):
    size = (left.width + right.width + 2 * _GAP, max(left.height, right.height) + 2 * _GAP)
    sheet = Image.new("RGB", size, left.getpixel((0, left.height // 2)))
    sheet.paste(left, (_GAP, (sheet.height - left.height) // 2))
    sheet.paste(right, (_GAP + left.width, (sheet.height - right.height) // 2))
    return sheet


def _photograph(message):
    return Image.open(io.BytesIO(message.screenshot(style=_NO_SHADOWS))).convert("RGB")


def _is_a_good_moment(visitor):
    """Wait for a position with cards on the table, points taken and a choice to make."""
    text = visitor.panel.inner_text()
    has_hand = visitor.panel.get_by_role("button").count() > 12
    is_busy = all(words in text for words in ("taking", "Last trick", "(+"))
    return is_busy and has_hand and visitor.playable.count() > 1


if __name__ == "__main__":
    main()
