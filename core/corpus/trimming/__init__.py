"""Taking out what an edition adds to its author's words. In doubt, the words are kept."""
