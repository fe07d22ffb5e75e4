import { Command, InvalidArgumentError, Option } from 'commander';
import { createHealthRegistry, createRegistry } from '../../catalog';
import { parseGoDuration } from '../../manifest/go-duration';
import { InputError } from '../../manifest/input-error';
import { isDnsLabel } from '../../manifest/syntax';
import { quote } from '../../validation/wording';
import { ReportFlags, reportHealth, suspendedOption } from '../health-report';
import { InputFlags, formatOption, readDocuments, takesPaths } from '../input';
import { Kubectl, KubectlFlags, takesKubectl } from '../kubectl';
import { exitWithFailure } from '../terminal';
import { progressOn } from '../wait/progress';
import { targetOf } from '../wait/target';
import { WaitOptions, Waiter } from '../wait/waiter';

interface Flags extends InputFlags, ReportFlags, KubectlFlags, WaitOptions {
  readonly namespace?: string;
}

export function define(command: Command): void {
  takesPaths(command)
    .addOption(formatOption('json'))
    .addOption(durationOption('--timeout', 'when to give up; 0 looks once', '10m'))
    .addOption(durationOption('--settle', 'how long an object whose status names no generation must stay healthy', '10s'))
    .addOption(durationOption('--grace', 'how long an object may stay degraded', '2m'))
    .addOption(durationOption('--interval', 'the pause between polls', '2s'))
    .addOption(suspendedOption())
    .option('-n, --namespace <name>', "for manifests that state none (default: the context's)");
  takesKubectl(command).action(run);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.namespace !== undefined && !isDnsLabel(flags.namespace)) throw new InputError(`--namespace ${quote(flags.namespace)} is no namespace name`);
  const checks = createHealthRegistry();
  const targets = readDocuments(createRegistry(), paths, flags).map(document => targetOf(checks, document, flags.namespace));
  const progress = progressOn(process.stderr);
  const { objects, unreachable } = await new Waiter(checks, targets, new Kubectl(flags), progress, flags).run().finally(() => progress.close());
  reportHealth(checks, objects, flags);
  if (unreachable !== undefined) exitWithFailure(`the cluster never answered: ${unreachable}`);
}

function durationOption(flag: string, description: string, fallback: string): Option {
  return new Option(`${flag} <duration>`, description).default(parseGoDuration(fallback), fallback).argParser(text => {
    const millis = parseGoDuration(text);
    if (millis === undefined || millis < 0) throw new InvalidArgumentError('Give a duration with its unit, such as 90s, 10m or 1h30m.');
    return millis;
  });
}
