import { Command } from 'commander';
import { createHealthRegistry, createRegistry } from '../../catalog';
import { misreadingsOf } from '../../health/misreadings';
import { HealthRegistry } from '../../health/registry';
import { groupKindOf } from '../../manifest/kind';
import { Document } from '../../manifest/manifest';
import { ReportFlags, reportHealth, suspendedOption } from '../health-report';
import { InputFlags, formatOption, mapDocuments, takesPaths } from '../input';
import { printRemark } from '../terminal';

export function define(command: Command): void {
  takesPaths(command).addOption(formatOption('json')).addOption(suspendedOption()).action(run);
}

function run(paths: string[], flags: InputFlags & ReportFlags): void {
  const checks = createHealthRegistry();
  const results = mapDocuments(createRegistry(), paths, flags, document => ({
    warnings: misreadingWarnings(checks, document),
    health: checks.healthOf(document.manifest),
  }));
  for (const warning of results.flatMap(({ warnings }) => warnings)) printRemark('warning', warning);
  reportHealth(checks, results.map(({ health }) => health), flags);
}

function misreadingWarnings(checks: HealthRegistry, { manifest, file, lineOf }: Document): string[] {
  const check = checks.checkFor(groupKindOf(manifest));
  return (check ? misreadingsOf(check, manifest) : []).map(({ path, message }) => `${file}:${lineOf?.(path)}: ${message}`);
}
