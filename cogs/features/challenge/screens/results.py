"""The private Results, and what a panel says of a deal just played."""

import math
from collections.abc import Iterable, Iterator, Sequence

from cogs.features.challenge.screens import buttons, lines
from cogs.features.challenge.screens.buttons import EVERY_DEAL
from cogs.ui.buttons import confirmation, paging
from cogs.ui.markup import dotted, medal, numeral, small
from cogs.ui.message import Accent, Choice, Component, Message, Style, box, row, select, text
from cogs.ui.names import listed_names
from cogs.words import Words, phrase
from engine.challenges import scoring
from engine.challenges.challenge import Challenge
from engine.challenges.scoring import PAR, Field, Standing
from engine.computer.players.par import SEAT
from engine.store.challenges.sheets import Sheet
from engine.tables import TableView

PAGE_SIZE = 10
_ON_A_PANEL = 5
_MOON = phrase("-# Fewest points wins. Shooting the moon counts as minus what it is worth.")


def results(
    say: Words,
    sheet: Sheet,
    deal: int,
    page: int | None,
    *,
    may_play: bool,
    may_close: bool,
    is_spoken: bool,
) -> Message:
    """Show the standings or one deal's scores, by default the page that the reader is on."""
    challenge, deal = sheet.challenge, deal if deal in sheet.fields else EVERY_DEAL
    fields = {deal: sheet.fields[deal]} if deal else sheet.fields
    ranked = scoring.standings(fields)
    order = [it.entrant for it in ranked] or list(sheet.entrants)
    pages = max(1, math.ceil(len(order) / PAGE_SIZE))
    own_line = order.index(sheet.reader_id) if sheet.reader_id in order else 0
    page = own_line // PAGE_SIZE if page is None else max(0, min(page, pages - 1))
    shown = slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE)
    if deal:
        words = _one_deal(say, sheet, deal, ranked[shown])
    elif ranked:
        words = _standings(say, sheet, ranked[shown], is_spoken)
    else:
        words = _without_scores(say, sheet, order[shown])
    has_played = any(sheet.reader_id in field for field in fields.values())
    controls = row(
        buttons.PLAY(challenge, say("Play"), style=Style.GREEN) if may_play else None,
        buttons.compare_button(say, challenge, deal or buttons.ANY) | {"disabled": not has_played},
        buttons.ASK_TO_CLOSE(challenge, say("Close early")) if may_close else None,
    )
    return Message(
        [
            box(Accent.GOLD, text(*words, lines.new_opponents(say, challenge))),
            *_deal_select(say, sheet, deal),
            *paging(
                say, page, pages, lambda name, to: buttons.RESULTS.id(challenge, name, deal, to)
            ),
            controls,
        ]
    )


def after_a_deal(say: Words, sheet: Sheet) -> list[str]:
    """Set the reader's score beside the others', from a sheet of one deal."""
    field, you = next(iter(sheet.fields.values()), {}), sheet.reader_id
    if you not in field:
        return []
    rivals = sorted((it for it in field if it not in (you, PAR)), key=field.__getitem__)
    listed = sorted({*rivals[:_ON_A_PANEL], you, *({PAR} & field.keys())})
    names = _names(say, sheet, listed) | {you: say("You")}
    found = [
        _how_it_went(say, field, you, is_final=not sheet.challenge.is_open),
        *(
            dotted(f"__{names[it]}__" if it == you else names[it], lines.points(say, field[it]))
            for it in sorted(listed, key=field.__getitem__)
        ),
        lines.and_more(say, len(rivals) - _ON_A_PANEL),
        lines.who_par_is(say, sheet) or par_to_come(say, sheet.challenge),
    ]
    return list(filter(None, found))


def own_moon(say: Words, table: TableView, score: int | None) -> list[str]:
    """Explain a score that is not the one on the table's own sheet."""
    if score is None or table.game is None or score == table.game.totals[SEAT]:
        return []
    return [
        say("🌕 Beside the others, your moon counts as {points}.", points=lines.points(say, score))
    ]


def _how_it_went(say: Words, field: Field, you: int, *, is_final: bool) -> str | None:
    if len(field) == 1:
        return None
    others = [score for who, score in field.items() if who != you]
    ahead, level = sum(it > field[you] for it in others), others.count(field[you])
    counts = dotted(
        say("ahead of {n}", n=say.count(ahead)) if ahead else None,
        say("level with {n}", n=say.count(level)) if level else None,
        say("behind {n}", n=say.count(behind)) if (behind := len(others) - ahead - level) else None,
    )
    share = say.percent(scoring.share(field, you))
    if is_final:
        return say("🎯 **{share}** on this deal\n-# {counts}", share=share, counts=counts)
    return say("🎯 **{share}** on this deal so far\n-# {counts}", share=share, counts=counts)


def par_to_come(say: Words, challenge: Challenge) -> str | None:
    if not challenge.lacks_par:
        return None
    return say("-# Par, my best computer, has yet to play these cards. **Refresh** will show it.")


def confirm_closing(say: Words, challenge: Challenge, unfinished: int) -> Message:
    question = say(
        "### Close this challenge now?\nNobody can play any more of it, the results are posted, "
        "and this cannot be undone."
    )
    if unfinished:
        question += " " + say.plural(
            "{n} entrant has deals left, so no win will be recorded.",
            "{n} entrants have deals left, so no win will be recorded.",
            unfinished,
        )
    close = buttons.CLOSE.id(challenge, unfinished)
    return confirmation(say, question, say("Close it now"), close)


def ranking(
    say: Words, standing: Standing, name: str, deals: int, *, is_own: bool, is_final: bool
) -> str:
    mark = (medal if is_final else numeral)(standing.place)
    return dotted(
        f"{mark} __{name}__" if is_own else f"{mark} {name}",
        f"**{say.percent(standing.share)}**",
        lines.deals_done(say, standing.finished, deals) if standing.finished < deals else None,
    )


def _names(say: Words, sheet: Sheet, ids: Iterable[int]) -> dict[int, str]:
    people = [sheet.entrant(it) for it in ids if it != PAR]
    return listed_names(say, people) | {PAR: lines.par_name(say)}


def _standings(
    say: Words, sheet: Sheet, ranked: Sequence[Standing], is_spoken: bool
) -> Iterator[str | None]:
    def by_deal(entrant: int) -> str | None:
        scores = (say.number(it[entrant]) if entrant in it else "–" for it in sheet.fields.values())
        return None if is_spoken else small(dotted(*scores))

    challenge, deals = sheet.challenge, len(sheet.fields)
    is_final = challenge.outcome is not None
    names = _names(say, sheet, (it.entrant for it in ranked))
    yield say("### Final results") if is_final else say("### Results so far")
    if deals < challenge.deals:
        yield say.plural(
            "-# Only the {n} deal that you have finished counts here.",
            "-# Only the {n} deals that you have finished count here.",
            deals,
        )
    for it in ranked:
        is_own = it.entrant == sheet.reader_id
        yield ranking(say, it, names[it.entrant], deals, is_own=is_own, is_final=is_final)
        yield by_deal(it.entrant)
    if (par := scoring.par_share(sheet.fields)) is not None:
        yield dotted(names[PAR], f"**{say.percent(par)}**")
        yield by_deal(PAR)
    yield None if is_spoken else say("-# Under each name are the points taken, deal by deal.")
    if any(min(field.values(), default=0) < 0 for field in sheet.fields.values()):
        yield say(_MOON)
    yield lines.scoring(say)
    yield lines.who_par_is(say, sheet)


def _one_deal(
    say: Words, sheet: Sheet, deal: int, ranked: Sequence[Standing]
) -> Iterator[str | None]:
    field, names = sheet.fields[deal], _names(say, sheet, (it.entrant for it in ranked))
    yield "### " + say("Deal {deal} of {deals}", deal=deal, deals=sheet.challenge.deals)
    for it in ranked:
        name = f"__{names[it.entrant]}__" if it.entrant == sheet.reader_id else names[it.entrant]
        scored = lines.points(say, it.points)
        yield dotted(f"{numeral(it.place)} {name}", scored, say.percent(it.share))
    if PAR in field:
        yield dotted(names[PAR], lines.points(say, field[PAR]))
    yield say(_MOON)


def _without_scores(say: Words, sheet: Sheet, ids: Sequence[int]) -> Iterator[str]:
    challenge = sheet.challenge
    yield say("### Results so far") if challenge.is_open else say("### Final results")
    if not challenge.takes_plays:
        yield say("Nobody finished a deal.")
        return
    yield say("You see a deal's scores once you have finished it, and all of them at the close.")
    yield from lines.progress(say, challenge, [sheet.entrant(it) for it in ids])


def _deal_select(say: Words, sheet: Sheet, chosen: int) -> list[Component]:
    deals = [deal for deal, field in sheet.fields.items() if field.keys() - {PAR}]
    choices = [Choice(str(EVERY_DEAL), say("Standings"))]
    choices += [Choice(str(deal), say("Deal {n}", n=deal)) for deal in deals]
    target = buttons.RESULTS.id(sheet.challenge, "deal", chosen, 0)
    return [select(target, say("Choose a deal"), choices, [str(chosen)])] * bool(deals)
