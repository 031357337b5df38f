"""Political Cards, the imperial election and treaties (RB 17 to 21)."""
