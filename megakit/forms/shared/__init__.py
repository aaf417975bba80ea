"""The forms that every game has, in the order of the navigation bar."""

from megakit.forms.shared import debrief, log, room, start

SHARED_FORMS = {"log": log.draw, "room": room.draw, "debrief": debrief.draw, "start": start.draw}
