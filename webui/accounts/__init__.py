"""Accounts: signing up and in, organisers, and tokens for the API."""
