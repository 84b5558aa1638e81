"""The private protocol between workers and their runner, and the code generated from it."""
