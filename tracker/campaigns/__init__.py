"""An open campaign, and the user's set of them."""
