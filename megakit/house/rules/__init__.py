"""The house rules: their state, their tables in a scenario, and their actions."""
