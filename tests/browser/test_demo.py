import itertools
from pathlib import Path

import pytest

from cogs.words import for_locale
from tests.browser.visitor import CARD, DESKTOP, PHONE, visit_demo

pytestmark = pytest.mark.browser
PICTURES = Path("screenshots")
SIZES = {"phone": PHONE, "desktop": DESKTOP}


def photographer(visitor, name, size):
    PICTURES.mkdir(exist_ok=True)

    def expect(screen, words):
        visitor.conversation.get_by_text(words).last.wait_for()
        visitor.photograph(PICTURES / f"{name}-{screen}.png")
        assert visitor.page.evaluate("document.documentElement.scrollWidth") <= size[0]

    return expect


@pytest.mark.parametrize(
    ("device", "theme", "players"),
    [("phone", "dark", 4), ("phone", "light", 6), ("phone", "dark", 2), ("desktop", "light", 4)],
)
def test_a_game_is_played_and_each_of_its_screens_photographed(device, theme, players):
    with visit_demo(SIZES[device]) as visitor:
        expect = photographer(visitor, f"{device}-{theme}-{players}", SIZES[device])
        if theme == "light":
            visitor.use_light_theme()
        visitor.choose("Length", "4 deals" if players == 6 else "1 deal")
        expect("lobby", "Unrated")
        assert visitor.board.bounding_box()["height"] < SIZES[device][1] - 100
        visitor.press("Options")
        visitor.choose("Table size", f"^{players} players(?! or)")
        expect("options", "Changes show")
        visitor.press("Deal")
        visitor.press("Speed up")
        passes = turns = 0
        while visitor.awaits_move():
            assert visitor.wrapping() == 0, visitor.panel.inner_text()
            height = visitor.panel.bounding_box()["height"]
            assert height < SIZES[device][1] - 100, visitor.panel.inner_text()
            if "Your pass" in visitor.panel.inner_text():
                visitor.choose_pass()
                expect(f"pass-{(passes := passes + 1)}", "Pick 3 cards")
                visitor.press("Pass")
                continue
            if (turns := turns + 1) == 2:
                expect("play", "Your turn")
                visitor.press("Hint")
                expect("hint", "💡")
            if turns == 5:
                visitor.press("Scores")
                expect("scores", "Every trick")
                visitor.command("hearts hand")
            visitor.play_a_card()
        assert turns > 3
        expect("result", "Game over")
        visitor.press("Review")
        expect("review", "Your review")
        visitor.press("Replay")
        visitor.press("Next")
        expect("replay", "The hands before")


def test_the_main_screens_are_photographed_in_german():
    with visit_demo(PHONE) as visitor:
        expect, say = photographer(visitor, "german", PHONE), for_locale("de")
        visitor.choose("Length", "1 deal")
        visitor.command("hearts preferences")
        visitor.choose("Language", "Deutsch")
        expect("preferences", say("### Your preferences").removeprefix("### "))
        visitor.command("hearts-admin language", "Deutsch")
        visitor.say = say
        visitor.board.screenshot(path=PICTURES / "german-lobby.png")
        visitor.press("Rules")
        expect("rules", "Durchmarsch")
        visitor.press("Deal")
        visitor.command("hearts hand")
        visitor.press("Speed up")
        visitor.choose_pass()
        expect("pass", say("Refresh"))
        visitor.tap(visitor.panel.get_by_role("button", name="schieben"))
        for turn in itertools.takewhile(lambda _: visitor.awaits_move(), itertools.count()):
            if turn == 2:
                expect("play", say("Refresh"))
                visitor.board.screenshot(path=PICTURES / "german-board.png")
                visitor.press("Hint")
                expect("hint", "💡")
            visitor.play_a_card()
        expect("result", say("Game over"))
        visitor.command("hearts learn")
        expect("lesson", say("Refresh"))


def test_the_lesson_and_every_other_screen_are_photographed():
    with visit_demo(PHONE) as visitor:
        expect = photographer(visitor, "phone", PHONE)
        for command, words in [
            ("leaderboard", "No game has finished"),
            ("hearts rules", "How to play"),
            ("hearts preferences", "Your preferences"),
            ("hearts-admin defaults", "Defaults for new tables"),
        ]:
            visitor.command(command)
            expect(command.split()[-1], words)
        for command, ending in (("learn", "Lesson done"), ("daily", "Your streak")):
            visitor.command(f"hearts {command}")
            expect(f"{command}-pass", "Pick 3 cards")
            visitor.choose_pass((3, 4, -1))
            visitor.press("Pass")
            turns = 0
            while visitor.awaits_move():
                if command == "learn" and (turns := turns + 1) <= 5:
                    expect(f"learn-{turns}", "Your turn")
                visitor.play_a_card()
            expect(f"{command}-end", ending)


def test_partners_choose_sides_and_see_them_in_play():
    with visit_demo(PHONE) as visitor:
        expect = photographer(visitor, "phone-partners", PHONE)
        visitor.choose("named game", "^Partners")
        visitor.become("Friend")
        visitor.press("Join")
        visitor.press("Side")
        expect("lobby", "rated")
        visitor.become("Guest")
        visitor.press("Deal")
        expect("pass", "Pick 3 cards")
        assert visitor.wrapping() == 0
        visitor.become("Cousin")
        expect("board", "Waiting for")
        visitor.press("My hand")
        expect("spectator", "You are watching")


def test_a_tournament_is_signed_up_for_started_and_called_off():
    with visit_demo(PHONE) as visitor:
        expect = photographer(visitor, "phone-tournament", PHONE)
        visitor.press("Leave")
        visitor.command("hearts tournament")
        for name in ("Friend", "Neighbour", "Cousin", "Guest"):
            visitor.become(name)
            visitor.tap(visitor.tournament.get_by_role("button", name="Join"))
        expect("sign-up", "4 players")
        visitor.press("Start")
        visitor.go_to("🧵")
        expect("call", "is dealt")
        visitor.press("My hand")
        expect("pass", "Pick 3 cards")
        visitor.go_to("Direct messages")
        expect("dm", "Pick 3 cards")
        visitor.go_to("#hearts")
        visitor.command("hearts games")
        expect("games", "Your games")
        visitor.press("Manage")
        expect("manage", "Manage the tournament")
        visitor.press("Cancel the tournament")
        visitor.press("Call it off")
        expect("cancelled", "was cancelled")


def test_the_challenge_is_played_compared_and_closed():
    with visit_demo(PHONE) as visitor:
        expect = photographer(visitor, "phone-challenge", PHONE)
        visitor.press("Leave")
        visitor.messages.first.screenshot(path=PICTURES / "phone-challenge-open.png")
        for label in ("Play$", "Next deal"):
            visitor.press(label)
            expect("pass", "Pick 3 cards")
            visitor.choose_pass()
            visitor.press("Pass")
            while visitor.awaits_move():
                visitor.play_a_card()
            expect(f"after-{label[:4].lower()}", "Neighbour ·")
        visitor.press("Results")
        expect("results", "Results so far")
        visitor.press("Compare")
        expect("compare", "You parted at")
        visitor.press("Their play")
        expect("step", "played it")
        visitor.become("Neighbour")
        visitor.press("Results")
        visitor.press("Close early")
        visitor.press("Close it now")
        visitor.page.set_default_timeout(200_000)  # par may have the search to compile
        expect("over", "Challenge over")


def test_a_club_has_a_menu_practice_a_schedule_and_a_check():
    with visit_demo(PHONE) as visitor:
        expect = photographer(visitor, "phone-club", PHONE)
        visitor.page.set_default_timeout(90_000)  # practice may have the search to compile
        for command, words in [
            ("hearts menu", "Challenge"),
            ("hearts help", "Learn"),
            ("hearts-admin schedule", "Nothing is scheduled"),
            ("hearts-admin check", "Hearts works here"),
            ("hearts practice", "Practice"),
        ]:
            visitor.command(command)
            expect(command.split()[-1], words)
            if command == "hearts help":
                assert visitor.messages.last.bounding_box()["height"] < PHONE[1] - 200
        visitor.tap(visitor.messages.last.get_by_role("button", name=CARD, disabled=False).first)
        expect("answer", "on average")
        visitor.skip("1 hour")
        expect("later", "expired")
