"""The fault run: a league is played to its end while its services are killed and frozen."""
