"""The three kinds of battle that a game file can describe."""
