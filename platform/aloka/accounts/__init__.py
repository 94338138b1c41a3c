"""People: signing up, logging in and API tokens."""
