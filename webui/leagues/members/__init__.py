"""Rosters, and who may see, enter and manage a league."""
