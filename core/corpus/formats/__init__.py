"""From the bytes of each kind of file to its text, and what it says about itself."""
