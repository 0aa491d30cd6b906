"""The store holds the database's models and the functions that read and write them. All need an app context."""
