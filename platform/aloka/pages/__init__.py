"""The site's pages: one package for each part, with its own `urls`."""
