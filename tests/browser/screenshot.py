"""Make the README's picture by playing the demo: `make screenshot`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.visitor import visit_demo

DESTINATION = Path("docs/screenshot.png")
_SIZE, _SCALE, _GAP = (520, 1300), 1.5, 24
_NO_SHADOWS = "* { box-shadow: none !important }"  # the folded sidebar casts one


def main():
    with visit_demo(_SIZE, _SCALE) as visitor:
        visitor.press("Deal")
        while visitor.awaits_move() and not _is_a_good_moment(visitor):
            if "Your pass" in visitor.panel.inner_text():
                visitor.choose_pass()
                visitor.press("Pass")
            else:
                visitor.play_a_card()
        visitor.page.wait_for_timeout(6000)  # the board trails the panel by a few seconds
        visitor.page.mouse.move(0, 0)
        board, panel = _photograph(visitor.board), _photograph(visitor.panel)
    size = (board.width + panel.width + 2 * _GAP, max(board.height, panel.height) + 2 * _GAP)
    sheet = Image.new("RGB", size, board.getpixel((board.width - 1, 0)))
    sheet.paste(board, (_GAP, _GAP))
    sheet.paste(panel, (_GAP + board.width, (sheet.height - panel.height) // 2))
    sheet.save(DESTINATION, optimize=True)
    print(f"Wrote {DESTINATION}")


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
