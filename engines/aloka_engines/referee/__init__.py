"""Plays games between bots and judges them."""
