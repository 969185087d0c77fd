"""What the rest needs of the operating system: files and worker processes."""
