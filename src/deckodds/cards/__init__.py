"""What cards do, as data that knows no game: steps, triggers and whole programs."""
