"""Joins the referee to the sandbox, for workers and commands alike. Knows nothing of Django."""
