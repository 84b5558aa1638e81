"""The pages of leagues, bots and matches. Views are thin: the work is in `webui.leagues`."""
