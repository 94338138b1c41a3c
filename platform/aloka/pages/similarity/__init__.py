"""Reading the sources that were handed in, and the report of those that are alike."""
