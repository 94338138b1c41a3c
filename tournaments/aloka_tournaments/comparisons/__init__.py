"""Similarity reports: which versions they compare, asking for one, and its job."""
