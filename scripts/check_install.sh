#!/usr/bin/env bash
# Installs the last commit, as a wheel and then by its git URL, in a clean environment outside the checkout.
# From each it reviews an advert and starts the server. It needs Python, Node.js, git and curl.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=""
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT
cd "$work"
unset PYTHONPATH
export EVENHAND_HOME="$work/home"
advert="We want a young, energetic salesman, a digital native who is able-bodied."

check_size() {
    env/bin/python - <<'PYTHON'
from importlib.util import find_spec
from pathlib import Path

files = (path for path in Path("env/lib").rglob("*") if path.is_file() and path.suffix != ".pyc")
megabytes = sum(path.stat().st_size for path in files) / 1e6
print(f"default install: {megabytes:.0f} MB without bytecode")
assert megabytes < 800, "that is over 800 MB"
assert find_spec("torch") is None, "it has torch"
print("no torch: ok")
PYTHON
}

check_result() {
    env/bin/python - <<'PYTHON'
import json

result = json.load(open("result.json", encoding="utf-8"))
found = {(finding["type"], finding["text_span"]) for finding in result["findings"]}
assert result["status"] == "success", result["errors"]
assert {("age", "young"), ("gender", "salesman"), ("disability", "able-bodied")} <= found, found
PYTHON
    rm result.json
}

check_command() {
    env/bin/evenhand bias --text "$advert" --format json > result.json || [ $? -eq 1 ]
    check_result
    echo "$1, command: ok"
}

get() { curl --silent --show-error --fail --noproxy '*' "$@"; }

check_server() {
    local url="" script
    : > server.log
    env/bin/evenhand serve --host 127.0.0.1 --port 0 2> server.log &
    server=$!
    for _ in $(seq 300); do
        url=$(sed -n 's/.*Ready at //p' server.log)
        [ -z "$url" ] && kill -0 "$server" || break
        sleep 1
    done
    [ -n "$url" ] || { cat server.log >&2; return 1; }
    get "$url/v1/features/bias" --header 'Content-Type: application/json' --data "{\"text\": \"$advert\"}" > result.json
    check_result
    script=$(get "$url/" | grep -o 'assets/[^"]*\.js' | sed -n 1p) || { echo "/ is not the web app" >&2; return 1; }
    get "$url/$script" > /dev/null
    kill "$server"
    wait "$server"
    server=""
    echo "$1, server and web app: ok"
}

python3 -m venv env
# A clone has nothing that git ignores, such as a web app that was built earlier.
git clone --quiet "$checkout" clone
env/bin/pip wheel --quiet --no-deps --wheel-dir wheels ./clone
rm -rf clone
env/bin/pip install --quiet --no-compile wheels/*.whl
check_size
check_command wheel
check_server wheel

env/bin/pip uninstall --quiet --yes evenhand
env/bin/pip install --quiet --no-compile "git+file://$checkout"
check_command "git URL"
check_server "git URL"
