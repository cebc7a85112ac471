"""Reading a record of real games."""
