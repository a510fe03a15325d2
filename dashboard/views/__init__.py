"""The pages. Each is a script that reads top to bottom, as it is shown."""
