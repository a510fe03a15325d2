"""When a model may name an author, and how often its verdicts proved right."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Standard:
    """The thresholds for texts of about one length, and how often each verdict proved right."""

    tokens: float
    sure: float
    """The least probability at which the leader is named."""
    outsider: float = -math.inf
    """The log odds of being on the shelf below which a text is called an outsider's."""
    named_right: float | None = None
    unsure_right: float | None = None
    """How often the leader was the author all the same."""
    outsider_right: float | None = None
    """Among as many outsiders' passages as insiders'."""
    proven: bool = True
    """If not, a text that seems an outsider's may only be a new story, and is called "unsure"."""


def clear_lead(authors: int) -> float:
    """The probability below which nobody is named, whatever the record."""
    return max(0.5, 1 / authors + 0.2)


def nearest(standards: Sequence[Standard], tokens: int) -> Standard:
    return min(standards, key=lambda s: max(s.tokens / max(tokens, 1), tokens / s.tokens))
