"""Advice that rests on many evaluations: which hands to keep, and how many of each card."""
