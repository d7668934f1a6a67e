#!/usr/bin/env bash
# Installs the wheel, then the git URL, in a clean environment outside the checkout, and runs the main job from each.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv env

review() {
    local advert="We want a young, energetic salesman, a digital native who is able-bodied."
    env/bin/evenhand bias --text "$advert" --format json > result.json || [ $? -eq 1 ]
    env/bin/python - <<'PYTHON'
import json

result = json.load(open("result.json", encoding="utf-8"))
found = {(finding["type"], finding["text_span"]) for finding in result["findings"]}
assert result["status"] == "success", result["errors"]
assert {("age", "young"), ("gender", "salesman"), ("disability", "able-bodied")} <= found, found
PYTHON
    echo "$1: ok"
}

env/bin/pip wheel --quiet --no-deps --wheel-dir wheels "$checkout"
env/bin/pip install --quiet --no-compile wheels/*.whl
echo "Default install: $(du -sm env | cut -f1) MB"
review wheel
env/bin/pip install --quiet --no-compile --force-reinstall --no-deps "git+file://$checkout"
review "git URL"
