"""`hearts run`, for a server whose tokens last seconds and not minutes."""

import sys

from bot.cli import main
from cogs.delivery.messages import panels, tokens

SERVER_SECONDS = 12

if __name__ == "__main__":
    tokens._USABLE_SECONDS, tokens._LAST_EDIT_SECONDS, panels._TOKEN_SECONDS = 9, 5, 7
    sys.exit(main(["run"]))
