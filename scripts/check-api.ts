// Holds the built library's public declarations to those in api/. `--write` records a change that is meant.

import { resolve } from 'node:path';
import { Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import packageJson from '../package.json' with { type: 'json' };

const SILENT = { logLevel: ExtractorLogLevel.None };

function isPinned(name: string, declarations: string): boolean {
  const config = ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObjectFullPath: undefined,
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: resolve(declarations),
      newlineKind: 'lf',
      compiler: {
        overrideTsconfig: {
          compilerOptions: { target: 'es2023', module: 'preserve', strict: true, skipLibCheck: true },
          files: [declarations],
        },
      },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: resolve('api'),
        reportTempFolder: resolve('.cache/api'),
        // Types that are only reached through an export are public too.
        includeForgottenExports: true,
      },
      messages: { extractorMessageReporting: { default: SILENT }, tsdocMessageReporting: { default: SILENT } },
    },
  });
  return Extractor.invoke(config, { localBuild: process.argv.includes('--write') }).succeeded;
}

for (const [path, entry] of Object.entries(packageJson.exports)) {
  if (typeof entry === 'string') continue;
  if (isPinned(path === '.' ? packageJson.name : path.slice(2), entry.types)) continue;
  console.error(`The API of ${path} has changed. If no program breaks, run \`npm run api -- --write\`.`);
  process.exitCode = 1;
}
