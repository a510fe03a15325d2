"""Who wrote a text, on what evidence, and how far to trust the answer."""
