import { spawnSync } from 'node:child_process';

/** What a whole process cost. */
export interface Cost {
  /** User and system time, in seconds. */
  readonly cpu: number;
  /** Peak resident memory, in MiB. */
  readonly memory: number;
}

/** Runs a command to its end. Node cannot see what a child costs. GNU time gives the memory, and bash the CPU, which it counts more finely. */
export function measure(command: readonly string[]): Cost {
  const script = 'TIMEFORMAT="cpu %3U %3S"; time env time -f "peak %M" "$@" >/dev/null';
  const { status, stderr } = spawnSync('bash', ['-c', script, 'bash', ...command], { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } });
  // `health` exits with 1, because an object that was never applied is not healthy.
  if (status !== (command.includes('health') ? 1 : 0)) throw new Error(`${command.join(' ')} failed:\n${stderr}`);

  const [, user, system] = /^cpu (\S+) (\S+)$/m.exec(stderr)!;
  return { cpu: Number(user) + Number(system), memory: Number(/^peak (\d+)$/m.exec(stderr)![1]) / 1024 };
}

/** The median cost of each command. They take turns, so that a slow spell of the machine hits all alike. */
export function compare(commands: readonly (readonly string[])[], runs: number, beforeEach: () => void): Cost[] {
  const rounds = Array.from({ length: runs }, () => commands.map(command => {
    beforeEach();
    return measure(command);
  }));
  return commands.map((_, index) => {
    const costs = rounds.map(round => round[index]);
    return { cpu: median(costs.map(cost => cost.cpu)), memory: median(costs.map(cost => cost.memory)) };
  });
}

/** Of an odd number of values. */
function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[(values.length - 1) / 2];
}
