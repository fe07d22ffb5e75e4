import { Command } from 'commander';
import { loadHealth } from '../../catalog';
import { ReportFlags, reportHealth, suspendedOption } from '../health-report';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';

export function define(command: Command): void {
  takesPaths(command).addOption(formatOption('json')).addOption(suspendedOption()).action(run);
}

function run(paths: string[], flags: InputFlags & ReportFlags): void {
  reportHealth(readDocuments(paths, flags).map(({ manifest }) => loadHealth().healthOf(manifest)), flags);
}
