import { Command } from 'commander';
import { loadHealth } from '../../catalog';
import { misreadingsOf } from '../../health/misreadings';
import { groupKindOf } from '../../manifest/kind';
import { Document } from '../../manifest/manifest';
import { ReportFlags, reportHealth, suspendedOption } from '../health-report';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';
import { printNotice } from '../terminal';

export function define(command: Command): void {
  takesPaths(command).addOption(formatOption('json')).addOption(suspendedOption()).action(run);
}

function run(paths: string[], flags: InputFlags & ReportFlags): void {
  const documents = readDocuments(paths, flags);
  documents.forEach(warnOfMisreadings);
  reportHealth(documents.map(({ manifest }) => loadHealth().healthOf(manifest)), flags);
}

function warnOfMisreadings({ manifest, file, lineOf }: Document): void {
  const check = loadHealth().checkFor(groupKindOf(manifest));
  for (const { path, message } of check ? misreadingsOf(check, manifest) : []) printNotice('warning', `${file}:${lineOf?.(path)}: ${message}`);
}
