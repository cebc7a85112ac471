"""The page as static files, with the engine running in the browser."""
