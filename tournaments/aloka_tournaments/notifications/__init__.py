"""News for authors and students: on the site, and by e-mail for those who ask."""
