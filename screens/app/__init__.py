"""The Textual app: it hands out keys, follows other terminals and opens pages by name."""
