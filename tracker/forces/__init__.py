"""Forces, such as 2 cavalry and a leader: reading one as it is typed, and writing it out."""
