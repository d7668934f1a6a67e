import { expect, type APIRequestContext, type Page } from "@playwright/test";
import type { Schemas } from "../../src/api/types";

type Document = Schemas["DocumentIn"];

const CERTAIN = { review: 1, reject: 1 };

/** Stores a charter whose own words decide, so that no test hangs on a score of the model. Gives its name. */
export async function steadyCharter(request: APIRequestContext): Promise<string> {
  const content = {
    name: "Charte de Valmont",
    community: "les habitants de Valmont",
    subject: "La vie à Valmont et ce que la commune peut y faire.",
    rules: {
      attack: { patterns: ["connard", "moron"], severity: "high" },
      spam: { patterns: ["cliquez ici", "click here"], severity: "high" },
    },
    thresholds: { attack: CERTAIN, threat: CERTAIN, discrimination: CERTAIN, spam: CERTAIN, off_topic: { review: 1 } },
  };
  await expect(await request.put("/v1/charters/valmont", { data: { content } })).toBeOK();
  return "valmont";
}

/** Starts a moderation batch, waits for its end, and gives its id. */
export async function moderated(request: APIRequestContext, name: string, documents: Document[]): Promise<string> {
  const data = { name, documents, features: ["validate", "anonymize"], charter: await steadyCharter(request) };
  const { id } = (await (await request.post("/v1/batches", { data })).json()) as Schemas["BatchView"];
  const status = async () => ((await (await request.get(`/v1/batches/${id}`)).json()) as Schemas["BatchView"]).status;
  await expect.poll(status, { intervals: [250], timeout: 90_000 }).toBe("completed");
  return id;
}

/** A batch's contributions, in its own order. */
export async function queueItems(request: APIRequestContext, batch: string): Promise<Schemas["QueueItem"][]> {
  const answer = await request.get("/v1/queue", {
    params: { batch_id: batch, state: "all", grouped: false, limit: 200 },
  });
  return ((await answer.json()) as Schemas["QueuePage"]).items.toSorted((a, b) => a.position - b.position);
}

export const rowsOf = (page: Page) =>
  page.getByRole("region", { name: "Contributions", exact: true }).getByRole("listitem");

const OUTSIDE_LATIN_1: Record<string, string> = { "€": "\x80", "’": "\x92", œ: "\x9c" };

/** As French Excel saves a CSV: semicolons, CRLF and Windows-1252. */
export function frenchCsv(name: string, rows: string[][]) {
  const quoted = (cell: string) => (/[;"\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const text = rows.map((cells) => `${cells.map(quoted).join(";")}\r\n`).join("");
  const buffer = Buffer.from(
    text.replace(/[€’œ]/g, (sign) => OUTSIDE_LATIN_1[sign]!),
    "latin1",
  );
  return { name, mimeType: "text/csv", buffer };
}

/** The rows of a CSV with semicolons, by header. */
export function readCsv(text: string): Record<string, string>[] {
  const rows: string[][] = [[]];
  for (const [, inQuotes, bare, end] of text.trim().matchAll(/(?:"((?:[^"]|"")*)"|([^;\r\n]*))(;|\r?\n|$)/g)) {
    rows.at(-1)!.push(inQuotes?.replaceAll('""', '"') ?? bare!);
    if (!end) break;
    if (end !== ";") rows.push([]);
  }
  const [header, ...body] = rows;
  return body.map((cells) => Object.fromEntries(header!.map((name, at) => [name, cells[at] ?? ""])));
}
