"""Other well-known models, to set beside Quillprint's own. Each is fitted only on request."""
