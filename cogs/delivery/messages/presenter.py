"""What a feature says of its subject, for a public message to be kept of it."""

from typing import NamedTuple, Protocol, TypeVar

from cogs.ui.message import Message
from cogs.words import Words
from engine.store.posts import Subject

S_contra = TypeVar("S_contra", bound=Subject, contravariant=True)


class Status(NamedTuple):
    view: object  # all that the message shows
    stage: object  # a new one is sent ahead of other edits
    step: object  # at each new one, a message that chat has buried is posted anew; None: not now
    last_active: float
    has_picture: bool
    is_news: bool  # it has ended in a way that must be posted anew, since an edit tells nobody
    is_owed: bool = True  # else it is posted only as an answer, or to replace one
    is_watched: bool = True  # by someone who has no panel
    is_fleeting: bool = False  # it changes again in a moment, with no click
    is_gone: bool = False  # with its channel
    has_more_to_tell: bool = False  # elsewhere, so that a restart must still look at it


class Presenter(Protocol[S_contra]):
    def status(self, subject: S_contra, /) -> Status: ...

    def render(
        self, say: Words, subject: S_contra, /, *, with_picture: bool, hides_names: bool
    ) -> Message: ...

    async def lose_channel(self, subject: S_contra, /) -> None: ...
