"""How the platform is doing: a page for organisers, and metrics for Prometheus."""
