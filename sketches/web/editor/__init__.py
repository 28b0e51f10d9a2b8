"""What runs in the workers of a page with an editor.

The desktop's own code loads, explains and checks a sketch there. The few modules of ours that reach
into Java or the operating system have stand-ins here, which start.py puts in their places.
"""

from pathlib import Path

STARTER = Path("/starter")  # In a homework's page, the checks are stored here.
