"""The simulator, and the runner that spreads any sampling over threads or a cluster."""
