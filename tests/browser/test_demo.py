from pathlib import Path

import pytest

from tests.browser.visitor import DESKTOP, PHONE, visit_demo

pytestmark = pytest.mark.browser
PICTURES = Path("screenshots")


@pytest.mark.parametrize(("name", "size"), [("phone", PHONE), ("desktop", DESKTOP)])
def test_a_deal_is_played_in_the_browser_and_every_screen_photographed(name, size):
    PICTURES.mkdir(exist_ok=True)
    with visit_demo(size) as visitor:

        def expect(screen, words):
            visitor.conversation.get_by_text(words).last.wait_for()
            visitor.photograph(PICTURES / f"{name}-{screen}.png")
            assert visitor.page.evaluate("document.documentElement.scrollWidth") <= size[0]

        visitor.choose("Length", "1 deal")
        expect("lobby", "Unrated")
        visitor.press("Deal")
        assert visitor.awaits_move()
        visitor.choose_pass()
        expect("pass", "Pick three cards")
        visitor.press("Pass")
        turns = 0
        while visitor.awaits_move():
            if turns == 1:
                visitor.press("Hint")
                expect("hint", "💡")
            if turns == 3:
                expect("play", "Your turn")
            visitor.play_a_card()
            turns += 1
        assert turns > 3
        expect("result", "Game over")
        visitor.press("Review")
        expect("review", "Your review")
        for command, words in [
            ("leaderboard", "Against computers"),
            ("hearts stats", "Recent games"),
            ("hearts rules", "How to play"),
            ("hearts preferences", "Your preferences"),
            ("hearts-admin defaults", "Defaults for new tables"),
            ("hearts daily", "one try"),
        ]:
            visitor.command(command)
            expect(command.split()[-1], words)
