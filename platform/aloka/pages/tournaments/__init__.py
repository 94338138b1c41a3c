"""The pages of tournaments and matches: watching, entering, organising and exporting."""
