"""The rules of Battlestar Galactica: a module per chapter, with its actions."""
