// A server as a team runs it: with keys, a language model and the shutdown button.
import type { WebSocketRoute } from "@playwright/test";
import { expectSound } from "./support/looks";
import { Provider } from "./support/provider";
import { reviewScreen } from "./support/review";
import { Server } from "./support/server";
import { expect, test } from "./support/test";

const provider = new Provider();
let server: Server;

test.describe.configure({ mode: "serial" });

test.beforeAll(async () => {
  server = new Server({
    EVENHAND_REQUIRE_KEYS: "true",
    EVENHAND_LLM_PROVIDER: "ollama",
    OLLAMA_HOST: await provider.start(),
    OLLAMA_MODEL: "tiny",
    EVENHAND_BIAS_EVALUATOR_MIN_SCORE: "0",
    EVENHAND_ENABLE_SHUTDOWN_ENDPOINT: "true",
    EVENHAND_SHUTDOWN_TOKEN: "open-sesame-open-sesame",
  });
  server.key("Ada", "admin");
  await server.start();
});

test.afterAll(async () => {
  provider.stop();
  await server.remove();
});

test("a key signs in, shows what its role may do, and stops when it is revoked", async ({ page }) => {
  const field = page.getByLabel("Access key");
  const signIn = async (key: string) => {
    await field.fill(key);
    await field.press("Enter");
  };
  await page.goto(`${server.url}/#/queue`);
  await signIn("clé inconnue");
  await expect(page.getByRole("alert")).toContainText("unknown or has been revoked");
  await expectSound(page, "sign-in");

  const key = server.key("Noor", "client");
  const refusal = page.waitForResponse("**/v1/server");
  await signIn(`${key}x`);
  expect((await refusal).status()).toBe(401);
  await expect(page.getByRole("alert")).toContainText("unknown or has been revoked");
  await signIn(` ${key} `);
  await expect(page.getByText("Your key does not open this page")).toBeVisible();
  await expect(page.getByRole("navigation")).toContainText("Noor");
  await expect(page.getByRole("link", { name: "Queue" })).toBeHidden();
  await page.getByRole("button", { name: "Sign out" }).click();
  await expect(field).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).not.toContain(key);

  await signIn(key);
  await expect(page.getByRole("heading", { name: "Review" })).toBeVisible();
  server.command("keys", "revoke", /^(\S+).*Noor$/m.exec(server.command("keys", "list"))![1]!);
  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByText("Your key is no longer accepted")).toBeVisible();
});

test("the timeline is live, survives a broken socket, and typing never reaches the model", async ({ pageOf }) => {
  const page = await pageOf(server.key("Ada", "admin"));
  const { editor, marks, headline, timeline, button } = reviewScreen(page);
  const sockets: WebSocketRoute[] = [];
  await page.routeWebSocket(/stream/, (socket) => {
    socket.connectToServer();
    sockets.push(socket);
  });
  await page.goto(server.url);
  await editor.fill("We need a salesman. The office is near the station.");
  await expect(marks.first()).toHaveText("salesman");
  expect(provider.calls).toEqual([]);

  await button("Full check").click();
  await expect(timeline.getByRole("listitem").filter({ hasText: "tiny" }).last()).toContainText("under way");
  await expect(headline).toContainText("Checking");
  await sockets[0]!.close();
  await expect.poll(() => sockets.length).toBe(2);
  const finding = { type: "other", severity: "low", explanation: "Some come by car.", suggestion: "Mention parking." };
  for (const [call, quote] of ["words that are not there", "near the station"].entries()) {
    await expect.poll(() => provider.calls.length).toBe(call + 1);
    provider.answer({ findings: [{ ...finding, quote }] });
  }
  await expect(timeline).toContainText(/Done in.*120 tokens.*Attempt 2: .*120 tokens/);
  await expect(timeline.getByText("Plan", { exact: true })).toHaveCount(2);
  await expectSound(page, "timeline");

  await button(/^Replace with .*: salesman$/).click();
  await expect(headline).toContainText("1 passage");
  await expect(marks).toHaveText(["near the station"]);
  expect(provider.calls).toHaveLength(2);
});

test("a translation is shown, and never the text in its place", async ({ pageOf }) => {
  const page = await pageOf(server.key("Ada", "admin"));
  const { editor, result, headline, choose, download } = reviewScreen(page);
  await page.goto(server.url);
  await choose("Translate");
  await editor.fill("We need 12 more benches along the harbour.");
  const calls = provider.calls.length;
  await editor.press("Control+Enter");
  await expect.poll(() => provider.calls.length).toBe(calls + 1);
  const french = "Il nous faut 12 bancs de plus le long du port.";
  provider.answer({ text: french });
  await expect(headline).toContainText("English → French");
  expect(String(await download("Translation"))).toBe(french);

  await page.getByLabel("Translate into").selectOption("English");
  await editor.press("Control+Enter");
  await expect(headline).toContainText("Nothing to translate");
  await expect(result.getByRole("button", { name: "Copy" })).toBeHidden();
});

test("the server is shut down from the settings, and the page recovers when it is back", async ({ pageOf }) => {
  const page = await pageOf(server.key("Ada", "admin"));
  const { editor, marks, button } = reviewScreen(page);
  await page.goto(server.url);
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("region", { name: "Language model" })).toContainText("ollama");
  await expect(page.getByRole("region", { name: "Tools" })).toContainText("Text recognition");
  await expectSound(page, "settings");

  await button("Shut down the server").click();
  const token = page.getByLabel("Shutdown token");
  await token.fill("wrong");
  await token.press("Enter");
  await expect(page.getByRole("dialog")).toContainText("not allowed");
  await token.fill("open-sesame-open-sesame");
  await token.press("Enter");
  await expect(page.getByText("The server is shutting down")).toBeVisible();
  await expect.poll(() => server.running).toBe(false);

  await page.getByRole("link", { name: "Review" }).click();
  await editor.fill("Write to our chairman today.");
  const banner = page.getByRole("alert").filter({ hasText: "Reconnecting" });
  await expect(banner).toBeVisible();
  await expectSound(page, "offline");
  await server.start();
  await expect(banner).toBeHidden();
  await expect(marks).toHaveText(["chairman"]);
});
