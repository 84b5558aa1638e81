"""What stands between strangers and the site. docs/operator/security.md lists it all."""
