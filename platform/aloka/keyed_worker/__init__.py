"""A worker that reaches the site only over HTTP. It loads none of the site's settings."""
