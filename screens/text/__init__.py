"""Text for a terminal: columns, styles, colours and glyphs."""
