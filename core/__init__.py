"""The library behind every page and command. It never prints and knows no interface."""
