"""Follows names from one file to another, by the conventions that a language gives. Knows no language and no disk."""
