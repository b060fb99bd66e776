from cogs.art import RatingScene, Sitter
from cogs.art.primitives.symbols import crescent
from tests.cogs.art.examples import NAMES, deal_result, finished, moon


def standings(painted):
    last_mentions = {words: box.top for words, box in painted.texts if words in NAMES}
    return sorted(last_mentions, key=last_mentions.get)


def headline(painted):
    return "".join(words for words, box in painted.texts if box.top < 80)


def test_someone_who_quit_is_listed_last_despite_the_lowest_total(paint):
    painted = paint(finished([deal_result((0, 20, 6))] * 2, places=(3, 2, 1)))
    assert headline(painted) == "Cyrus wins!"
    assert standings(painted) == ["Cyrus", "Ben", "Ada"]


def test_a_shared_win_names_both_winners(paint):
    assert headline(paint(finished([deal_result((3, 3, 20))]))) == "Ada and Ben win!"


def test_too_many_winners_to_name_are_counted(paint):
    assert headline(paint(finished([deal_result((0, 0, 0, 0, 0, 26))]))) == "5 players win!"


def test_each_moon_is_marked_and_only_a_last_one_is_announced(paint):
    plain = deal_result((20, 3, 3))
    earlier = paint(finished([moon(3, 0), moon(3, 1), plain]))
    assert [symbol for symbol, _ in earlier.symbols].count(crescent) == 2
    assert " shot the moon to finish!" not in earlier.words
    assert " shot the moon to finish!" in paint(finished([plain, moon(3, 0)])).words


def test_a_rating_chart_gives_the_rating_its_best_and_its_change(paint):
    words = paint(RatingScene(Sitter("Ada", "ada"), (1000, 1041.6, 987.2))).words
    assert {"987", "2 rated games · best 1042", "−13 overall"} <= set(words)
