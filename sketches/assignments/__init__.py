"""Our three assignments. None imports its program: the checks are handed the package under test."""
