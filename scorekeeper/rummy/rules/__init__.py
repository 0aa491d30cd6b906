"""The document of settings: reading it, checking it, comparing it, and what follows from it alone."""
