import { send } from "./client";

export function saveFile(content: Blob, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  // Safari reads the address after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Saves what the server gives at a path, under the name that it gives. A plain link could not send the key. */
export async function download(path: string, query?: URLSearchParams | Record<string, string>): Promise<void> {
  const response = await send(new Request(query ? `${path}?${new URLSearchParams(query)}` : path));
  const disposition = response.headers.get("Content-Disposition") ?? "";
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
  saveFile(await response.blob(), name ?? "evenhand");
}
