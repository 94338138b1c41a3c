"""The pages on which staff import a roster and hand out its invitations."""
