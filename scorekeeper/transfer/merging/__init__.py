"""What an import would do to a family's history. docs/developing/archive.md says how copies merge."""

from .plan import Plan, plan_import

__all__ = ["Plan", "plan_import"]
