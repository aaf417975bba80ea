"""What any megagame has: a timetable, teams, tracks, rolls and reminders.

It is laid out as a game is, and a game takes from each part what it needs.
"""
