"""What `aloka match` and `aloka tune` do once their flags are read."""
