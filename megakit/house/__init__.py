"""What any megagame has. `concepts` lists it, and `game` puts it together."""
