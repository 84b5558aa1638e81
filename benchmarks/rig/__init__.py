"""Real servers and services on loopback, for benchmarks and the fault run to work on."""
