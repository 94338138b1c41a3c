"""The site, its API and the `aloka` command."""
