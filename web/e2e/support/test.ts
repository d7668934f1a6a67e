import { test as base, expect, type BrowserContext, type Page } from "@playwright/test";
import { Server } from "./server";

/** Collects script errors, breaches of the content security policy, and requests to any other host. */
async function watch(context: BrowserContext, faults: string[]): Promise<void> {
  await context.exposeFunction("reportBreach", (breach: string) => faults.push(`policy breach: ${breach}`));
  await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
    reportBreach(event.violatedDirective + " " + event.blockedURI + " " + event.sourceFile))`);
  context.on("weberror", (error) => faults.push(`script error: ${error.error().stack}`));
  context.on("request", (request) => {
    const { protocol, hostname } = new URL(request.url());
    if (protocol.startsWith("http") && hostname !== "127.0.0.1") faults.push(`other host: ${request.url()}`);
  });
}

interface Fixtures {
  /** A test fails unless this is empty at its end. */
  faults: string[];
  /** A page in a browser of its own, signed in with that key. */
  pageOf: (key: string) => Promise<Page>;
}

export const test = base.extend<Fixtures, { server: Server }>({
  // One for the whole run, so a test must not count on being alone in the database.
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = new Server();
      try {
        await server.start();
        await use(server);
      } finally {
        await server.remove();
      }
    },
    { scope: "worker", timeout: 300_000 },
  ],
  baseURL: ({ server }, use) => use(server.url),
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      await watch(context, faults);
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
  pageOf: async ({ browser, faults }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (key) => {
      const context = await browser.newContext();
      contexts.push(context);
      await watch(context, faults);
      await context.addInitScript((secret) => {
        if (location.protocol === "http:") sessionStorage.setItem("evenhand.key", secret);
      }, key);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});

export { expect };
