"""What workers do with a job: the only part of the site that runs a bot."""
