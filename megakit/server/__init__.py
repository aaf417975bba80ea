"""One server for the whole hall: Voila behind a token, and the audience page beside it."""
