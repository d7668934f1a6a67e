export function isPicture(file: File): boolean {
  return file.type.startsWith("image/") || /\.hei[cf]$/i.test(file.name);
}

export function isTable(file: File): boolean {
  return /\.(csv|tsv|xls[xm]?|ods|jsonl?|ndjson)$/i.test(file.name);
}
