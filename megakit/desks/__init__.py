"""Pages of forms, whatever carries them: for Control, for a trusted helper and for a team."""
