"""The areas of the map: what each nation has in them, and who controls them."""
