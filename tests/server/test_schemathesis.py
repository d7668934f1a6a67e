import subprocess
import sys


def test_no_generated_request_gets_a_500_or_an_answer_outside_the_schema(server, tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = ["--phases=fuzzing", "--max-examples=5", "--seed=1", f"--checks={checks}", "--request-timeout=120"]
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", *options]
    done = subprocess.run([*command, "--suppress-health-check=all"], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
    assert " 500 " not in server.log
