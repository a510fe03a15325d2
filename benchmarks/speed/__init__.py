"""Time and peak memory of every feature, through the command line, the API and the browser."""
