"""From files, mirrors and the library to shelves of works."""
