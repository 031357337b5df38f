"""A shell's job control."""

import os


def has_job_control() -> bool:
    """Whether a shell could resume this process. None can if SSH or tmux ran it directly."""
    return os.name != "nt" and os.getpgrp() != os.getsid(0)
