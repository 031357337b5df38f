"""A form's state, with no drawing."""
