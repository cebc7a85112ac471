"""The language of the program dealer: its scripts are read here, and compiled to formulas."""
