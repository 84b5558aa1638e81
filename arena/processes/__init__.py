"""Starting other programs so that neither they nor their children outlive us."""
