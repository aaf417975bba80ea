"""Reading the organiser's files. Every filled row is read, named in the preview, or refused."""
