"""Make the README's picture by playing the demo: `make screenshot`."""

import io
from pathlib import Path

from PIL import Image

from tests.browser.visitor import visit_demo

DESTINATION = Path("docs/screenshot.png")
_SIZE, _SCALE, _GAP = (520, 1300), 1.5, 24


def main():
    with visit_demo(_SIZE, _SCALE) as visitor:
        visitor.press("Deal")
        visitor.awaits_move()
        visitor.choose_pass()
        visitor.press("Pass")
        while visitor.awaits_move() and not _is_a_good_moment(visitor):
            visitor.play_a_card()
        visitor.page.wait_for_timeout(6000)  # the board trails the panel by a few seconds
        visitor.page.mouse.move(0, 0)
        board, panel = (
            Image.open(io.BytesIO(message.screenshot())).convert("RGB")
            for message in (visitor.messages.first, visitor.panel)
        )
    size = (board.width + panel.width + _GAP, max(board.height, panel.height) + _GAP)
    sheet = Image.new("RGB", size, board.getpixel((1, board.height - 1)))
    sheet.paste(board, (0, _GAP // 2))
    sheet.paste(panel, (board.width, _GAP // 2))
    sheet.save(DESTINATION, optimize=True)
    print(f"Wrote {DESTINATION}")


def _is_a_good_moment(visitor):
    """Wait for a position with cards on the table, points taken and a choice to make."""
    text = visitor.panel.inner_text()
    now = next((line for line in text.splitlines() if line.startswith("Now:")), "")
    has_hand = visitor.panel.get_by_role("button").count() > 10
    return "·" in now and "hearts broken" in text and has_hand and visitor.playable.count() > 1


if __name__ == "__main__":
    main()
