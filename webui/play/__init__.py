"""A visitor at the table, against house bots. Nothing here is rated."""
