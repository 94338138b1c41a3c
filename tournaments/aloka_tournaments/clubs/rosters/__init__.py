"""A list of students: from its file to the members of a club, and their invitations."""
