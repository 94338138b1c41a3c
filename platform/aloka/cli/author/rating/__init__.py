"""What `aloka rate` needs: files of games, read in a stream and counted."""
