"""Which word follows which: next-word suggestions, and tables of phrases."""
