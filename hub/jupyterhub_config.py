"""The course on a JupyterHub, for people who have accounts on its machine: jupyterhub -f jupyterhub_config.py"""

import sys

c = get_config()  # noqa: F821

# Put a proxy with HTTPS in front of this, since passwords pass through it.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"
c.Authenticator.allow_all = True

# Each server runs as its own user. It copies missing notebooks to ~/gpdpp-course, and opens their index.
c.Spawner.cmd = [sys.executable, "-m", "gpdpp_explore", "hub-user", "--"]
# A class logs in all at once, and each start takes some seconds of a core.
c.Spawner.http_timeout = 180
c.Spawner.args = ["--ServerApp.shutdown_no_activity_timeout=1800"]
