from tests.support.author import author

__all__ = ["author"]
