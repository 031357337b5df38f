"""Hosting a table: a server that gives each friend their seat. It loads no Textual."""
