"""Readers of deck lists."""
