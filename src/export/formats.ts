// What the page and the command say of each format. No writer is loaded for it.

export type ExportFormat = 'parquet' | 'lance' | 'arrow' | 'csv' | 'jsonl';

interface FormatInfo {
  readonly label: string;
  /** The first is the one to give a new file. */
  readonly extensions: readonly string[];
  readonly mediaType: string;
}

export const EXPORT_FORMATS: Readonly<Record<ExportFormat, FormatInfo>> = {
  parquet: { label: 'Parquet', extensions: ['parquet', 'pq'], mediaType: 'application/vnd.apache.parquet' },
  lance: { label: 'Lance', extensions: ['lance'], mediaType: 'application/octet-stream' },
  arrow: { label: 'Arrow', extensions: ['arrow', 'feather', 'ipc'], mediaType: 'application/vnd.apache.arrow.file' },
  csv: { label: 'CSV', extensions: ['csv'], mediaType: 'text/csv' },
  jsonl: { label: 'JSON Lines', extensions: ['jsonl', 'ndjson'], mediaType: 'application/x-ndjson' },
};

/** The format that a file of this name should have. */
export function formatOfName(name: string): ExportFormat | undefined {
  const lower = name.toLowerCase();
  return (Object.keys(EXPORT_FORMATS) as ExportFormat[]).find((format) =>
    EXPORT_FORMATS[format].extensions.some((extension) => lower.endsWith(`.${extension}`)),
  );
}
