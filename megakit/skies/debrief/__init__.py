"""The report, the replay and the DataFrames."""
