"""Assignments: their terms, handing in, playing the checks, and the grades."""
