"""A first game, taught in the app. Nothing here is imported until a lesson is asked for."""
