"""Pictures that ship with Quillprint."""
