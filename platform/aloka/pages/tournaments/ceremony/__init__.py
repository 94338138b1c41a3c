"""The screens of a ceremony, and the presenter's key."""
