"""Charts, each defined once, as Vega-Lite."""
