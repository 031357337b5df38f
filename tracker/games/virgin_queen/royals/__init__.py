"""The royal courts: rulers, weddings and patronage (RB 21 and 22)."""
