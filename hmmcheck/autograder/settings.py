"""What the instructor's machine tells the autograder, in files at the top of the zip."""

from __future__ import annotations

from typing import Literal, NamedTuple

SETTINGS, RECORDS = "settings.json", "keys.json"

Visibility = Literal["visible", "after_due_date", "after_published", "hidden"]

FEEDBACK: dict[str, Visibility] = {"published": "after_published", "due": "after_due_date", "now": "visible"}
"""When students see their marks, in our words and in Gradescope's."""


class Settings(NamedTuple):
    visibility: Visibility
    problems: dict[str, str]
    """Each student's problem file, by id. One that is everyone's has the id ""."""
    addresses: dict[str, str]
    """The e-mail addresses that a roster gave, by id."""
