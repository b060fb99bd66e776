import ast
import re
from pathlib import Path

import pytest

from cogs.ui.refusals import refusal
from cogs.words import CATALOGUES, ENGLISH, for_locale
from engine.rules import cards
from engine.rules.legality import Limit, Objection
from engine.tables import Refusal
from engine.tables.errors import RefusalError
from scripts.extract_words import template, updated

ROOT = Path(__file__).parents[2]


def literals(folder):
    """Yield the strings in some source, other than docstrings."""
    for path in (ROOT / folder).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
            if is_text and node not in docstrings:
                yield node.value


def test_the_catalogues_have_every_message():
    messages = template()
    for path in CATALOGUES.glob("*.po"):
        assert updated(path, messages) == path.read_bytes(), "run `make words`"


def test_every_plural_in_the_source_is_extracted_with_both_its_forms():
    """Babel loses the second form when a call has certain others nested in it."""
    trees = (ast.parse(path.read_text("utf-8")) for path in (ROOT / "cogs").rglob("*.py"))
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    names = [getattr(it.func, "attr", None) or getattr(it.func, "id", None) for it in calls]
    plurals = [
        call.args[:2]
        for call, name in zip(calls, names, strict=True)
        if name in ("plural", "phrases") and isinstance(call.args[0], ast.Constant)
    ]
    assert len(plurals) > 20
    assert {(one.value, many.value) for one, many in plurals} <= {it.id for it in template()}


def test_slots_are_named():
    for message in template():
        assert not re.search(r"\{\d*[}:]|%[sd]", str(message.id))


def test_the_engine_holds_no_markup_and_names_no_command():
    assert not [it for it in literals("engine") if re.search(r"\*\*|<[#@t]|/hearts|/leader", it)]


@pytest.mark.parametrize("reason", Refusal)
def test_every_refusal_has_words(reason):
    facts = {
        Refusal.PERSON_LIMIT: {"limit": 25, "channel_id": 1},
        Refusal.SERVER_LIMIT: {"limit": 2000},
        Refusal.TOO_SMALL: {"people": 3},
        Refusal.HOST_DEALS: {"seconds": 1},
        Refusal.HOST_CONFIGURES: {"seconds": 2},
        Refusal.HOST_INVITES: {"seconds": 2},
        Refusal.TOURNAMENT_FULL: {"limit": 100},
        Refusal.CHALLENGE_FULL: {"limit": 500},
        Refusal.CHALLENGE_LIMIT: {"limit": 30},
        Refusal.OPENER_LIMIT: {"limit": 5},
        Refusal.TOURNAMENT_LIMIT: {"limit": 10},
        Refusal.TOURNAMENT_TOO_SMALL: {"limit": 4, "people": 3},
        Refusal.ILLEGAL_CARD: {"objection": Objection(Limit.FOLLOW_SUIT, cards("2D"))},
    }
    usual = {"channel_id": 1, "who": "Ada", "invite": "link", "missing": ("View Channel",)}
    usual |= {"until": 0, "options": "`day`"}
    words = refusal(ENGLISH, RefusalError(reason, **facts.get(reason, usual)))
    assert re.fullmatch(r"[A-Z3][^{}]+(\.|<link>)", words)


@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("legal", ["2D", "2D QD X1", "2D 3D 4D 5D 6D"])
def test_a_player_and_a_record_are_told_the_same_about_an_illegal_card(limit, legal):
    objection = Objection(limit, cards(legal))
    words = refusal(ENGLISH, RefusalError(Refusal.ILLEGAL_CARD, objection=objection))
    assert words.replace("\ufe0e", "") == str(objection)


@pytest.mark.parametrize(
    ("locale", "code"),
    [("de", "de"), ("fr", "fr"), ("es-ES", "es-ES"), ("es-419", "es-ES"), ("pt-BR", "pt-BR")],
)
def test_each_of_discords_locales_finds_its_catalogue(locale, code):
    assert for_locale(locale).code == code


def test_an_unknown_locale_gets_english():
    assert for_locale("en-GB") is for_locale("tlh") is for_locale() is ENGLISH
