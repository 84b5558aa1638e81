"""Bots that we run: their code, their builds, and the runners."""
