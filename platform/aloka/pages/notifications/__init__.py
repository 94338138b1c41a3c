"""A person's notifications, and the choice of those that come by e-mail."""
