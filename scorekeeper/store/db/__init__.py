"""The database itself: its connection, tables, migrations and backups."""
