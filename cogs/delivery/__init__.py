"""The one way out to Discord: budget, coalescing, tokens and error handling."""

from cogs.delivery.courier import Courier
from cogs.delivery.desk import Desk
from cogs.delivery.reply import Reply, Source

__all__ = ["Courier", "Desk", "Reply", "Source"]
