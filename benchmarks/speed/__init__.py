"""The speed and memory targets. `make bench` runs them; docs/performance.md has the figures."""
