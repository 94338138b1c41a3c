"""The pages under /account/ that django-allauth does not provide."""
