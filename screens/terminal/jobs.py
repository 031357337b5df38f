"""A shell's job control."""

import os


def has_job_control() -> bool:
    """Whether a shell is there to resume it. As an SSH or tmux command it would hang for good."""
    return os.name != "nt" and os.getpgrp() != os.getsid(0)
