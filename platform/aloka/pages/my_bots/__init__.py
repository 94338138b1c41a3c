"""Uploading and looking after one's own bots."""
