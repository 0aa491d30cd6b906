from tests.transfer.copies import begun, clock, copies

__all__ = ["begun", "clock", "copies"]
