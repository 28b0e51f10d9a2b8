"""The rabbits assignment."""
