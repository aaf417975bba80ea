"""The house rules in the report, the replay and the tables."""
