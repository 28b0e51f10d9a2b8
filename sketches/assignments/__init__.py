"""Homework: write a starter, check it step by step, and grade a class.

Each assignment is a subpackage with its `steps` and its `checks`. None imports the program: the
checks are handed the package under test.
"""
