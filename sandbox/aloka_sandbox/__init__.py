"""Unpacks, builds and runs strangers' programs under confinement."""
