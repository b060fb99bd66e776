"""A running bot and its server, with the steps and checks that tests share."""

from contextlib import asynccontextmanager

from tests.wire import audit
from tests.wire.players import Party, boards_in, table_id
from tests.wire.process import BotProcess, stock_emojis
from tests.wire.server import LocalDiscord, Permission
from tests.wire.server.limits import EVERY_LIMIT, UNPACED_LIMITS
from tests.wire.waiting import until


@asynccontextmanager
async def open_club(folder, *, pace=0, has_emojis=True, shards=1, prepare=None, **settings):
    """Run the bot. At pace 0 it does not space its channels or tokens, so nor does the server."""
    limits = EVERY_LIMIT if pace else UNPACED_LIMITS
    async with LocalDiscord(latency=0.004, limits=limits, shards=shards) as discord:
        if prepare:
            prepare(discord)
        if has_emojis:
            stock_emojis(discord)
        async with BotProcess(discord, folder, pace=pace, **settings) as bot:
            club = Club(discord, bot)
            yield club
            club.check_conduct()


class Club:
    def __init__(self, discord, bot):
        self.discord, self.bot = discord, bot

    def check_conduct(self):
        discord = self.discord
        faults = [*discord.breaches, *discord.overruns, *discord.neglected(), *self.bot.errors]
        assert faults == []

    async def game(self, people=2, channel=None, **options):
        """Return a party at the first trick of a one-deal game, with every screen current."""
        return await self.deal(Party.of(people, self.discord, channel), **options)

    async def deal(self, party, **options):
        people = len(party.players)
        await party.sit_down(**{"players": people, "deals": 1, "passing": False} | options)
        await until(lambda: party.to_move() and all(it.panel and it.hand for it in party.players))
        has_picture = Permission.ATTACH in party.channel.permissions
        await until(lambda: self.is_quiet(party) and bool(party.board.files) == has_picture)
        return party

    def stored(self, party):
        return audit.stored_table(self.bot.database, table_id(party.board))

    def posted(self, party):
        return audit.stored_post(self.bot.database, self.stored(party))

    def plays(self, party):
        return [card.code for card in self.stored(party).game.deal.plays]

    def requests(self, party):
        return [it for it in self.discord.requests if it.channel is party.channel]

    def refusals(self, party):
        return [it.code for it in self.requests(party) if it.code]

    def is_quiet(self, party):
        return all(request.has_ended for request in self.requests(party))

    async def play(self, party, cards=1):
        for _ in range(cards):
            (player,) = await until(lambda: len(offered := party.to_move()) == 1 and offered)
            assert await player.move()

    async def catch_up(self, party):
        """Wait, with no click, until there is one board and every screen shows the last card."""

        def is_current():
            screens = [*boards_in(party.channel), *(player.panel for player in party.players)]
            if not self.is_quiet(party) or len(screens) != 1 + len(party.players):
                return False
            last = self.plays(party)[-1]
            return all(last in _played_cards(screen) for screen in screens)

        await until(is_current)

    async def finish(self, party):
        """Play the rest, and check that one board shows the end of a sound record."""
        await party.play_out()
        await until(
            lambda: not audit.bad_boards(self.discord, self.bot.database, [self.stored(party)])
        )
        assert self.stored(party).game.is_over
        assert not any(player.stale_panels or player.lost_panels for player in party.players)


def _played_cards(message):
    sights = list(audit.sights(message))
    in_trick = [it.card for it in sights if isinstance(it, audit.ShownCard)]
    gathered = [card for it in sights if isinstance(it, audit.ShownTrick) for card in it.cards]
    return [card.code for card in (*gathered, *in_trick)]
