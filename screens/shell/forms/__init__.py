"""The base classes of forms, and how a procedure's form is opened."""
