"""What all pages are built on: base screens, prompts, saving and keys."""
