"""The clock, and ending the turn."""

from megakit.house.forms.clock import ClockForm
from ..rules.turn import still_to_do
from . import paranoia
from .common import UNPAID

CLOCK = ClockForm(
    chores=still_to_do,
    asked_about=lambda chore: chore.form != "paranoia",  # the end of the turn does that one
    fields=lambda form: {"post_paranoia": True, "paranoia_edits": paranoia.edits(form) or None},
    after=lambda turn: {"post_paranoia/_turn": turn + 1},  # its edits have gone in with that entry
    foretold=(*UNPAID, "skies.told.paranoia"),
)
