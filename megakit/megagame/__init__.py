"""Any megagame, from one file: the house rules and nothing else."""
