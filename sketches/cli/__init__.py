"""The command line: one module a command, and what the programs' own commands share."""
