"""Champions: the hall of fame, and the announcement of one."""

from cogs.ui import refusals
from cogs.ui.actions import Button
from cogs.ui.buttons import paging
from cogs.ui.markup import dotted, mention
from cogs.ui.message import Accent, Message, box, text
from cogs.ui.names import listed_names, plain
from cogs.words import Words
from engine.store.standings.periods import month_span
from engine.store.standings.titles import FEWEST_RATED_GAMES, Hall, Title
from engine.tables.errors import RefusalError

HALL = Button[str, int]("hall")  # the control's name, and the page


def hall_of_fame(say: Words, hall: Hall) -> Message:
    names = listed_names(say, hall.titles)
    lines = [dotted(title_name(say, it), f"**{names[it.user_id]}**") for it in hall.titles]
    nobody = say("Nobody has a title yet. `/hearts tournament` makes a champion in one evening.")
    body = text(say("## 🏆 Hall of fame"), *lines or [nobody], "-# " + _rule(say))
    pages = paging(say, hall.page, hall.pages, HALL.id)
    return Message([box(Accent.GOLD, body), *pages])


def announcement(say: Words, title: Title) -> Message:
    who = mention(title.user_id)
    if title.month:
        news = say("🏆 {who} is the Hearts champion of {month}!", who=who, month=_month(say, title))
        news += "\n-# " + _rule(say)
    else:
        news = say.plural(
            "🏆 {who} has won a Hearts tournament of {n} person!",
            "🏆 {who} has won a Hearts tournament of {n} people!",
            title.size,
            who=who,
        )
    return Message(content=news, pings=(title.user_id,))


def role_is_stuck(say: Words, server: str, refusal: RefusalError) -> str:
    trouble = say(
        "⚠️ I cannot move the Hearts champion's role in **{server}**.", server=plain(server)
    )
    return f"{trouble} {refusals.refusal(say, refusal)}"


def title_name(say: Words, title: Title) -> str:
    if title.month:
        return f"👑 {_month(say, title)}"
    day = f"<t:{round(title.won_at)}:d>"
    return say("🏆 Tournament of {n}, {day}", n=title.size, day=day)


def _month(say: Words, title: Title) -> str:
    return say.month(month_span(title.month)[0])


def _rule(say: Words) -> str:
    return say(
        "A month's champion has finished ahead of the largest share of their opponents, over at "
        "least {n} rated games.",
        n=FEWEST_RATED_GAMES,
    )
