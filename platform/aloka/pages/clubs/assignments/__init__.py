"""The pages of assignments, submissions and grades."""
