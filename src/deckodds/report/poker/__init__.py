"""The views of poker's commands."""
