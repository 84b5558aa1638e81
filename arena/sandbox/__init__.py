"""Running uploaded bots in containers: the runner, and its client."""
