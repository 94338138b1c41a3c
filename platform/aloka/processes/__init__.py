"""The processes of a running site, and the supervisor that starts and stops them."""
