"""What `aloka doctor` tries. Each check uses the real thing, and leaves it as it was."""
