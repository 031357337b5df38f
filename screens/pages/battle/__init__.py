"""The screens of a battle, and keeping them in step with other terminals."""
