"""The models on disk: their format, their checks, and loading them."""
