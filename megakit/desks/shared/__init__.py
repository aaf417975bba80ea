"""The forms that every game has, in the order of the navigation bar."""

from megakit.desks.shared import debrief, links, log, plenary, room, start

SHARED_FORMS = {
    "log": log.draw,
    "room": room.draw,
    "links": links.draw,
    "debrief": debrief.draw,
    "plenary": plenary.draw,
    "start": start.draw,
}
