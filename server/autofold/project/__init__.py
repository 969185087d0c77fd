"""A folder of code as a whole: its files, its topic, its references and its ranking."""
