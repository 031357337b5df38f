"""The three looks: the terminal's own colours, and a dark and a light one of ours."""

from textual.theme import Theme


def factions(**colors: str) -> dict[str, str]:
    return {f"faction-{name}": color for name, color in colors.items()}


# Its faction colours are middle tones of the 256, which show on any background.
TERMINAL = Theme(
    name="terminal",
    ansi=True,
    primary="ansi_blue",
    secondary="ansi_cyan",
    accent="ansi_cyan",
    success="ansi_green",
    warning="#d78700",
    error="ansi_red",
    foreground="ansi_default",
    background="ansi_default",
    surface="ansi_default",
    panel="ansi_default",
    boost="ansi_default",
    variables={
        "ansi-background": "ansi_default",
        "ansi-foreground": "ansi_default",
        "frame": "#808080",
        **factions(
            red="#d75f5f",
            orange="#d78700",
            yellow="#d7af00",
            green="#5faf5f",
            cyan="#00afaf",
            blue="#0087ff",
            navy="#5f5fd7",
            purple="#af5fd7",
            grey="#8787af",
            white="ansi_default",
        ),
    },
)

DARK = Theme(
    name="dark",
    primary="#6fa8dc",
    accent="#e2b85c",
    success="#8fc77f",
    warning="#f0a04b",
    error="#f27878",
    foreground="#e4ded0",
    background="#171b22",
    surface="#171b22",
    panel="#282c34",  # near enough to grey that 256 colours do not make it navy
    variables={
        "frame": "#566074",
        **factions(
            red="#f08080",
            orange="#f0a04b",
            yellow="#e8d060",
            green="#85c97f",
            cyan="#5ccfcf",
            blue="#6cb2ff",
            navy="#9494f5",
            purple="#cc8cf0",
            grey="#a8adc4",
            white="#f5f2ea",
        ),
    },
)

LIGHT = Theme(
    name="light",
    dark=False,
    primary="#1f5a96",
    accent="#0b6673",
    success="#2a6e24",
    warning="#9c4f00",
    error="#b3201c",
    foreground="#26221b",
    background="#f8f3e6",
    surface="#f8f3e6",
    panel="#e7dcc1",
    variables={
        "frame": "#a0947a",
        **factions(
            red="#b52a2a",
            orange="#a85400",
            yellow="#806600",
            green="#2a7330",
            cyan="#00707a",
            blue="#125cc4",
            navy="#35359c",
            purple="#7f32a8",
            grey="#565b73",
            white="#26221b",
        ),
    },
)

THEMES = (TERMINAL, DARK, LIGHT)
