"""Finds programs that are alike. Pure functions: files in, numbers out."""
