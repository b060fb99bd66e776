"""Bring the catalogues up to date with the messages in the source."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from scripts.requirements import ROOT

CATALOGUES = ROOT / "cogs" / "words" / "catalogues"


def template() -> Catalog:
    messages = Catalog()
    found = extract_from_dir(
        ROOT / "cogs",
        keywords={
            "say": None,
            "self": None,  # `Words` saying its own
            "words": None,  # a reply's
            "conclude": None,
            "phrase": None,
            "plural": (1, 2),
            "phrases": (1, 2),
            "in_context": ((1, "c"), 2),
        },
        comment_tags=("Translators:",),
    )
    for _file, _line, message, comments, context in found:
        messages.add(message, auto_comments=comments, context=context)
    return messages


def updated(path: Path, messages: Catalog) -> bytes:
    with path.open("rb") as source:
        catalogue = read_po(source)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    written = io.BytesIO()
    write_po(written, catalogue, width=100, sort_output=True, ignore_obsolete=True)
    return written.getvalue()


def main() -> None:
    messages = template()
    for path in CATALOGUES.glob("*.po"):
        path.write_bytes(updated(path, messages))


if __name__ == "__main__":
    main()
