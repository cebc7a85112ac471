"""From formulas to chances and distributions, by the method that the caller allows."""

from deckodds.solve.solver import METHODS, Given, Solver, Survey, allowance, never_holds

__all__ = ["METHODS", "Given", "Solver", "Survey", "allowance", "never_holds"]
