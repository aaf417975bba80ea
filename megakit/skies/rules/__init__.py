"""The rules of Watch the Skies: a module per chapter, with its actions."""
