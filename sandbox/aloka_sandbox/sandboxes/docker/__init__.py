"""The sandbox for hosts where bubblewrap cannot run: a container for each program."""
