"""Hiding offensive texts, an event's helpers, and events that require sources."""
