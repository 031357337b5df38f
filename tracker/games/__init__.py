"""One package per built-in game. Each offers its `Rules` as `RULES`."""
