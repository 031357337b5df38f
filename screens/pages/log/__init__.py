"""The log, the table as it stood, and correcting an old entry."""
