"""From works to integer arrays: tokens, sentences and names."""
