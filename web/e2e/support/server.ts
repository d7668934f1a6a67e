import { expect } from "@playwright/test";
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { Role } from "../../src/api/types";

export const REPOSITORY = resolve(import.meta.dirname, "../../..");
const PYTHON = process.env.EVENHAND_PYTHON ?? join(REPOSITORY, ".venv/bin/python");
const FOREIGN = /^(EVENHAND|FAIRSENSE|OPIK|OLLAMA|GEMINI|MISTRAL|OPENAI|ANTHROPIC)_|_API_KEY$|^DEFAULT_PROVIDER$/;
const KEPT = /^EVENHAND_(CACHE|MODEL|ADAPTER)_DIR$/;

/** The real `evenhand serve`, on a free port, with data of its own and none of the developer's settings. */
export class Server {
  url = "";
  private readonly home = mkdtempSync(join(tmpdir(), "evenhand-web-"));
  private readonly env: NodeJS.ProcessEnv;
  private readonly keys = new Map<string, string>();
  private child?: ChildProcess;

  constructor(settings: Record<string, string> = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => KEPT.test(name) || !FOREIGN.test(name));
    this.env = {
      ...Object.fromEntries(inherited),
      EVENHAND_HOME: this.home,
      EVENHAND_LLM_LOCAL_ONLY: "true",
      ...settings,
    };
  }

  get running(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  /** After a stop it comes back at the same address, with the same data. */
  async start(): Promise<void> {
    this.url ||= `http://127.0.0.1:${await freePort()}`;
    const command = ["-m", "evenhand", "serve", "--port", new URL(this.url).port];
    this.child = spawn(PYTHON, command, { env: this.env, cwd: this.home, stdio: ["ignore", "ignore", "pipe"] });
    let log = "";
    this.child.stderr?.on("data", (chunk) => (log += String(chunk)));
    const settled = async () => !this.running || (await fetch(`${this.url}/ready`).catch(() => undefined))?.ok;
    // The first start of all downloads the model.
    await expect.poll(settled, { timeout: 280_000, intervals: [250] }).toBe(true);
    if (!this.running) throw new Error(`The server did not start:\n${log}`);
  }

  async stop(): Promise<void> {
    if (!this.child || !this.running) return;
    this.child.kill("SIGKILL");
    await once(this.child, "exit");
  }

  async remove(): Promise<void> {
    await this.stop();
    rmSync(this.home, { recursive: true, force: true });
  }

  /** Made on first use. A server that needs no key honours them too. */
  key(name: string, role: Role): string {
    const key = this.keys.get(name) ?? this.command("keys", "create", name, "--role", role, "--rate-limit", "0");
    this.keys.set(name, key);
    return key;
  }

  command(...words: string[]): string {
    return execFileSync(PYTHON, ["-m", "evenhand", ...words], {
      env: this.env,
      cwd: this.home,
      encoding: "utf8",
      stdio: "pipe",
    }).trim();
  }
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
