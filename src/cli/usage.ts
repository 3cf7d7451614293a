/** The command was called wrongly. As for an error of `parseArgs`, the exit code is 2. */
export class UsageError extends Error {
  override readonly name = 'UsageError';
}

export const USAGE = `Usage:
  marquetry [PATH] [--port N] [--no-open]
      Show a file, a folder or a URL in the browser.
  marquetry stats PATH [--where SQL] [--json]
      Print the statistics of each column.
  marquetry convert IN OUT [--where SQL] [--columns a,b] [--pack COLUMN]
      Write IN again, in the format of OUT's extension.
  marquetry --help | --version`;
