#!/bin/sh
# Installs or upgrades Charsmith as a systemd service. Run it as root; data and existing settings are left alone.
set -eu
umask 022
cd "$(dirname "$0")/.."

id charsmith >/dev/null 2>&1 ||
    useradd --system --user-group --home-dir /var/lib/charsmith --shell /usr/sbin/nologin charsmith
install -d -o charsmith -g charsmith -m 700 /var/lib/charsmith /var/backups/charsmith
install -d -o root -g charsmith -m 750 /etc/charsmith
if [ ! -e /etc/charsmith/.env ]; then
    install -o root -g charsmith -m 640 .env.example /etc/charsmith/.env
    sed -i 's/^#DATABASE_URL=sqlite/DATABASE_URL=sqlite/' /etc/charsmith/.env
fi
# A bot that starts blank looks for the timer's backups there.
grep -q '^CHARSMITH_BACKUP_FOLDER=' /etc/charsmith/.env ||
    printf '\nCHARSMITH_BACKUP_FOLDER=/var/backups/charsmith\n' >>/etc/charsmith/.env

# The service cannot reach a Python in anyone's home folder, so not whichever is first on PATH.
"${PYTHON:-/usr/bin/python3}" -m venv /opt/charsmith
/opt/charsmith/bin/pip install --quiet --constraint constraints.txt ".[postgres]"

install -m 755 deploy/charsmith-admin /usr/local/sbin/
install -m 644 deploy/charsmith.service deploy/charsmith-backup.service deploy/charsmith-backup.timer \
    /etc/systemd/system/

echo "Installed. With DISCORD_TOKEN in /etc/charsmith/.env, run:"
echo "  systemctl daemon-reload && systemctl enable charsmith charsmith-backup.timer"
echo "  systemctl restart charsmith charsmith-backup.timer"
