#!/usr/bin/env bash
# Gradescope runs this once, as root. The system's python3 runs Gradescope's own harness, and is left as it is.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

python=
for candidate in python3 python3.10 python3.11 python3.12 python3.13; do
    if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null; then
        python=$candidate
        break
    fi
done
if [ -z "$python" ]; then
    echo "hmmcheck needs Python 3.10 or later. Choose Ubuntu 22.04 or later as the base image." >&2
    exit 1
fi

# Ubuntu ships what a new environment needs in a package of its own.
if ! "$python" -m venv --clear env; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "$python-venv"
    "$python" -m venv --clear env
fi

env/bin/python -E -m pip install --disable-pip-version-check --no-cache-dir --prefer-binary -r requirements.txt
env/bin/python -E -m compileall -q hmmcheck
# Better that the build fails now than every submission later.
env/bin/python -E -s -c 'import hmmcheck.autograder.running, yaml.cyaml'
