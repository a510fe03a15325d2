"""Books from a Project Gutenberg mirror: the only part of Quillprint that uses the network."""
