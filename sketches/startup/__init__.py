"""Everything that happens between `import py5` and a running Java."""
