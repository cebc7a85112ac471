"""The command line: options in, result out."""
