"""How many texts `escalate=uncertain` puts to a language model, beside `always`.

python -m benchmarks.escalation FILE.jsonl [--feature validate]

The provider is the scriptable one: which texts are asked about does not depend on the answers.
"""

import argparse
import json
from pathlib import Path

from evenhand import Document, Evenhand, FakeProvider


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="JSON lines with text, and optionally title and lang")
    parser.add_argument("--feature", default="validate")
    arguments = parser.parse_args()
    rows = map(json.loads, arguments.file.read_text(encoding="utf-8").splitlines())
    documents = [Document(row["text"], row.get("title") or "", lang=row.get("lang")) for row in rows]
    provider = FakeProvider(trusted=True)
    results = Evenhand({"llm": provider}, escalate="uncertain").run(arguments.feature, documents)
    escalated = sum(result.metadata.escalated for result in results)
    print(f"{escalated} of {len(documents)} escalated, in {len(provider.calls)} calls")
    print(f"{escalated / len(documents):.1%} of the texts that `always` asks about")


if __name__ == "__main__":
    main()
