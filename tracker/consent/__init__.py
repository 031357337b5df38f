"""What a seat may do only if others agree: whom it concerns, and how it is put to them."""
