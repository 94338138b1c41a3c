"""A class's worth of working `awale` bots, made from a seed, and disguised copies of them."""
