"""A contest's front page. A contest is a first tournament with the stages that follow it."""
