"""Which encoding a file was saved in."""

from charset_normalizer import from_bytes


def detect(data: bytes, *unmarked: str) -> str:
    """Return the encoding that a BOM names, or the best of `unmarked`, or else the last of them."""
    # Settings and JSON are not prose, so the threshold is set to reject nothing that decodes.
    matches = from_bytes(data, cp_isolation=["utf_16", "utf_32", *unmarked], threshold=100)
    # `matches.best()` takes some valid UTF-8, such as `x€.db`, for cp1252.
    ranked = sorted(matches, key=lambda match: (not match.bom, match.encoding != "utf_8"))
    return ranked[0].encoding if ranked else unmarked[-1]
