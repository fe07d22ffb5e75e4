import { Option } from 'commander';
import { colour, exitWithProblem, printJson, printLines } from './terminal';
import { HealthRegistry } from '../health/registry';
import { HealthStatus, ObjectHealth } from '../health/status';
import { groupKindOf } from '../manifest/kind';
import { formatIdentity } from '../manifest/manifest';
import { groupBy } from '../manifest/maps';
import { printable } from '../manifest/printable';

/** The flags that `health` and `wait` share. */
export interface ReportFlags {
  readonly format: 'text' | 'json';
  readonly suspendedIsHealthy?: boolean;
}

const PAINTS: Record<HealthStatus, (text: string) => string> = {
  healthy: colour.green, progressing: colour.cyan, degraded: colour.red, suspended: colour.yellow, unknown: colour.magenta,
};

export function suspendedOption(): Option {
  return new Option('--suspended-is-healthy', 'let a suspended object pass');
}

export function passes(health: HealthStatus, { suspendedIsHealthy }: Pick<ReportFlags, 'suspendedIsHealthy'>): boolean {
  return health === HealthStatus.HEALTHY || (health === HealthStatus.SUSPENDED && suspendedIsHealthy === true);
}

/** Prints the result, and ends with exit 1 unless every object that has a check passes. */
export function reportHealth(checks: HealthRegistry, objects: readonly ObjectHealth[], flags: ReportFlags): void {
  const checked = new Set(objects.filter(({ object }) => checks.checkFor(groupKindOf(object))));
  if (flags.format === 'json') {
    printJson({ objects });
  } else {
    const lines = objects.map(entry => checked.has(entry) ? formatHealth(entry, PAINTS[entry.health]) : colour.dim(formatHealth(entry)));
    const others = objects.length - checked.size;
    printLines([...lines, [tally([...checked]), others > 0 && `${others} without a check`].filter(Boolean).join(', ')]);
  }
  if ([...checked].some(({ health }) => !passes(health, flags))) exitWithProblem();
}

/** One line, however many the controller's message has. */
export function formatHealth({ object, health, message }: ObjectHealth, paint: (text: string) => string = String): string {
  return `${paint(health.padEnd(HealthStatus.PROGRESSING.length))}  ${printable(`${formatIdentity(object)}: ${message.replace(/\s+/g, ' ').trim()}`)}`;
}

/** `2 healthy, 1 degraded`. */
export function tally(objects: readonly ObjectHealth[]): string {
  const groups = groupBy(objects, ({ health }) => health);
  return Object.values(HealthStatus).filter(health => groups.has(health)).map(health => `${groups.get(health)!.length} ${health}`).join(', ');
}
