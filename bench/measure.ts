import { spawnSync } from 'node:child_process';

/** What a whole process cost. */
export interface Cost {
  /** User and system time, in seconds. */
  readonly cpu: number;
  /** Peak resident memory in MiB, if the process reported it. */
  readonly memory?: number;
}

/** Runs a command to its end. bash does the timing, since Node cannot see a child's CPU time. */
export function measure(command: readonly string[]): Cost {
  const script = 'TIMEFORMAT="cpu %3U %3S"; time "$@" >/dev/null';
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
  if (status !== 0) throw new Error(`${command.join(' ')} failed:\n${stderr}`);

  const [, user, system] = /^cpu (\S+) (\S+)$/m.exec(stderr)!;
  const peak = /^peak (\d+)$/m.exec(stderr);
  return { cpu: Number(user) + Number(system), memory: peak ? Number(peak[1]) / 1024 : undefined };
}

/** The median cost of each command. They take turns, so that a slow spell of the machine hits all alike. */
export function compare(commands: readonly (readonly string[])[], runs: number): Cost[] {
  const rounds = Array.from({ length: runs }, () => commands.map(measure));
  return commands.map((_, index) => {
    const costs = rounds.map(round => round[index]);
    return { cpu: median(costs.map(cost => cost.cpu)), memory: costs[0].memory && median(costs.map(cost => cost.memory!)) };
  });
}

function median(values: readonly number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}
