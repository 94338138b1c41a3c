"""A person against a bot."""
