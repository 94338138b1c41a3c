"""The site's side of workers that hold a key and no other secret of the site."""
