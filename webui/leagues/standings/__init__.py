"""What counts, and all that is drawn from it: tables, marks, exports and the audit."""
