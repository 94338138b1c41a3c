"""Ratings and match statistics, as pure functions. Import the module that you need.

`fit` and `ladder` load numpy; `comparison` needs only the standard library.
"""
