"""What a game's debrief is written with: its record, rows, chapters and plots."""
