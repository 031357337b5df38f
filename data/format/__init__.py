"""The parts of a game file that give it rules, each with the mistakes that it can have."""
