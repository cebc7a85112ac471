"""The views of bridge's commands."""
