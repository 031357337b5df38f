"""The parts that battles are built from: boards, pools of dice, losses, rounds and ratios."""
