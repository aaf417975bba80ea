"""The log, the session and the tools that rules are written with. Knows no game."""
