"""What people see: the Textual app and the plain command line. No game or rule is named here."""
