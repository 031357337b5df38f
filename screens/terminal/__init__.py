"""Between the terminal and Textual: reading keys, keeping their order, and what may be sent."""
