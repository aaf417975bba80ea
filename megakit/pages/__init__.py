"""What goes around a game's own part on the public board and on paper, and what a live page is."""
