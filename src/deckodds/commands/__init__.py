"""A command is a request, a result, a Python function and a view. A large one has a folder."""
