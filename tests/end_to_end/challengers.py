"""Steps that tests of challenges share."""

HOUR, DAY = 3600, 24 * 3600


async def play_deal(member, panel, *, high=False):
    """Play to the end of a deal, with the lowest or the highest card on offer."""
    while panel.enabled:
        if panel.is_passing:
            await member.move(panel)
        else:
            await member.tap(panel, panel.enabled[-1 if high else 0])
    assert "You scored" in panel.text
    return panel


async def play(member, message, deals=16, *, high=False):
    """Play from a challenge's message for some deals, or until none is left."""
    panel = await play_deal(member, await member.tap(message, "Play"), high=high)
    while (deals := deals - 1) and "Next deal" in panel.labels:
        await play_deal(member, await member.tap(panel, "Next deal"), high=high)
    return panel


async def close_early(member, message):
    question = await member.tap(await member.tap(message, "Results"), "Close early")
    await member.tap(question, "Close it now")
    await member.club.wait(1)


def endings(club):
    return [it for it in club.public() if "Challenge over" in it.text]


async def set_scores(club, scores):
    """Give members their scores deal by deal. None stands for par."""

    def write(db):
        for member, by_deal in scores.items():
            for deal, score in enumerate(by_deal, start=1):
                if member is None:
                    db.execute(
                        "UPDATE challenge_deals SET par_score = ? WHERE deal = ?", (score, deal)
                    )
                else:
                    query = "UPDATE challenge_scores SET score = ? WHERE deal = ? AND user_id = ?"
                    db.execute(query, (score, deal, member.id))

    await club.services.database.write(write)
