"""What anyone may see of a bot."""
