"""The command line: one module for each command."""

from autofold.cli.import_path import drop_working_folder

# Here, because every way to start a command passes through this file before it imports a library.
drop_working_folder()
