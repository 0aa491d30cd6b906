"""A score pad, referee and rule book for rummy. The Python modules are internal: see docs/developing/."""
