"""What stands between strangers and the site. docs/security.md lists it all."""
