"""Read Python source without running it."""
