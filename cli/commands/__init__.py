"""One module for each family of commands. Each imports the core only when it runs."""
