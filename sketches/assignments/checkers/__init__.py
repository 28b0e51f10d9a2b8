"""The checkers assignment."""
