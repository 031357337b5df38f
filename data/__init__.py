"""One TOML description per game, with its schema and loader. It holds no rule."""
