"""All that we store about one person: exporting it, and erasing it."""
