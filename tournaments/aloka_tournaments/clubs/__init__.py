"""Clubs: their members and teams, their rosters, and the assignments of a course."""
