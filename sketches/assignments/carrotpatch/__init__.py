"""The carrotpatch assignment."""
