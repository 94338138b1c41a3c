"""The editor's drafts, and the runs that try them."""
