"""A project as a web page that works from disk or from a server."""
