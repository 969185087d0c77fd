"""Reads a text through its language's table and queries. Knows no language itself."""
