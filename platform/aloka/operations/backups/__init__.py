"""The whole site in one file, which every later release can load into either database."""
