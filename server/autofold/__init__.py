"""Autofold folds unfamiliar code down to what matters."""
