"""With this folder on PYTHONPATH, Celery spawns its slots, as it does on macOS."""

from billiard import context

# As billiard does there. With set_start_method, the child would refuse to set it again.
context._default_context._default_context = context.SpawnContext()
