"""From word bags to the words that mark an author, and their clouds."""
