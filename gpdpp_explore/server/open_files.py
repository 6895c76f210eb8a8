"""Every socket counts against the limit on open files, and ZeroMQ aborts the whole server on reaching it."""

import sys

# A browser's connections, its websocket and the sockets to its kernel come to 19. The server needs some of its own,
# as do the spare kernel, kernels that are ending, and visitors who are being turned away.
FOR_A_PLACE, FOR_THE_SERVER = 20, 96


def places_granted(wanted: int) -> int:
    """Raise the limit as far as so many places need, or as far as is allowed."""
    if sys.platform == "win32":
        return wanted
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return wanted
    # Twice the need, for the connections that a full room has to refuse.
    goal = 2 * (FOR_THE_SERVER + FOR_A_PLACE * wanted)
    goal = goal if hard == resource.RLIM_INFINITY else min(goal, hard)
    while goal > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (goal, hard))
            soft = goal
        except (ValueError, OSError):  # macOS calls its hard limit unlimited, and has one all the same
            goal = goal * 3 // 4
    return max(1, min(wanted, (soft - FOR_THE_SERVER) // FOR_A_PLACE))
