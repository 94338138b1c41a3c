"""Setting up a test, and saying what came of it. Its own page is that of its match."""
