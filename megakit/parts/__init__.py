"""What a game supplies. Each module here is one part, with its plain default."""
