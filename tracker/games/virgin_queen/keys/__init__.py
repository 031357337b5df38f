"""The keys by name: who holds each, its religion and its unrest."""
