"""Generals' troops, their supply, and the cards that pay for both."""
