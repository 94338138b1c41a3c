"""A presenter reveals a hidden tournament step by step, and every screen follows."""
