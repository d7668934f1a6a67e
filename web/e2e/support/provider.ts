import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

/** Stands in for a language model over HTTP. A call waits until the test answers it. */
export class Provider {
  /** The body of each call so far. */
  readonly calls: string[] = [];
  private readonly waiting: ((answer: object) => void)[] = [];
  private readonly server = createServer((request, response) => {
    void text(request).then((body) => {
      this.calls.push(body);
      this.waiting.push((answer) => response.setHeader("Content-Type", "application/json").end(completion(answer)));
    });
  });

  async start(): Promise<string> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  answer(answer: object): void {
    this.waiting.shift()!(answer);
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}

function completion(answer: object): string {
  return JSON.stringify({
    id: "1",
    object: "chat.completion",
    created: 1,
    model: "tiny",
    choices: [{ index: 0, finish_reason: "stop", message: { role: "assistant", content: JSON.stringify(answer) } }],
    usage: { prompt_tokens: 100, completion_tokens: 20, total_tokens: 120 },
  });
}
