"""What authors are handed: starter projects, the protocol's files and test vectors."""
