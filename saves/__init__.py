"""Every read and write of a user's files. It knows no rule."""
