"""The settings that a keyed worker reads too. Importing `aloka.settings` would load the rest."""
