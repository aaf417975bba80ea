"""The bots of rehearsals and the demo, and what is counted in their games."""
