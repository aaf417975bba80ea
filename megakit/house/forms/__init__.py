"""Control's forms for the house rules, and a team's own page."""
