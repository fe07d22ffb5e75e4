import { Command } from 'commander';
import { createHealthRegistry, createRegistry } from '../../catalog';
import { misreadingsOf } from '../../health/misreadings';
import { HealthRegistry } from '../../health/registry';
import { groupKindOf } from '../../manifest/kind';
import { Document } from '../../manifest/manifest';
import { ReportFlags, reportHealth, suspendedOption } from '../health-report';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';
import { printRemark } from '../terminal';

export function define(command: Command): void {
  takesPaths(command).addOption(formatOption('json')).addOption(suspendedOption()).action(run);
}

function run(paths: string[], flags: InputFlags & ReportFlags): void {
  const checks = createHealthRegistry();
  const documents = readDocuments(createRegistry(), paths, flags);
  for (const document of documents) warnOfMisreadings(checks, document);
  reportHealth(checks, documents.map(({ manifest }) => checks.healthOf(manifest)), flags);
}

function warnOfMisreadings(checks: HealthRegistry, { manifest, file, lineOf }: Document): void {
  const check = checks.checkFor(groupKindOf(manifest));
  for (const { path, message } of check ? misreadingsOf(check, manifest) : []) printRemark('warning', `${file}:${lineOf?.(path)}: ${message}`);
}
