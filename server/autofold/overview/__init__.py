"""A file on one screen, and the plain data of any overview."""
