import os
import subprocess
import sys

SCRIPT = """
import logging, warnings
from bot import Settings
from bot.host.logs import start_logging

settings = Settings()
start_logging(settings)
log = logging.getLogger("cogs.anything")
log.debug("argument %s", settings.require_token())
logging.getLogger("a.library").warning("url %r", settings.database_url)
logging.getLogger("discord.gateway").debug("what a player typed")
warnings.warn("warned a.b.secret")
log.warning("POST https://a.example/api/v10/interactions/12/aW50ZXJhY3Rpb24-x_y/callback")
try:
    try:
        raise ValueError("cause p@ss word")
    except ValueError as cause:
        raise RuntimeError("effect a.b.secret from-pgpassword") from cause
except RuntimeError:
    log.exception("Error 1a2b3c4d")
"""


def test_no_secret_reaches_the_log_by_any_way(tmp_path):
    settings = {
        "DISCORD_TOKEN": "a.b.secret",
        "DATABASE_URL": "postgresql://ann:p%40ss%20word@db/x",
        "PGPASSWORD": "from-pgpassword",
        "CHARSMITH_LOG_LEVEL": "debug",
    }
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, "script.py"]
    log = subprocess.run(
        command, env=os.environ | settings, capture_output=True, text=True, check=True
    ).stderr
    for kept in (
        "argument [hidden]",
        "ann:[hidden]@db",
        "warned [hidden]",
        "/interactions/12/[hidden]/callback",
        "Error 1a2b3c4d",
        "ValueError: cause [hidden]",
        "RuntimeError: effect [hidden] [hidden]",
    ):
        assert kept in log
    for secret in ("a.b.secret", "p@ss", "p%40ss", "from-pgpassword", "player typed"):
        assert secret not in log
