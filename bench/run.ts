// npm run bench [-- WORD]: prints the table of docs/performance.md, or only its rows that contain the word.
import { deepStrictEqual } from 'node:assert';
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { loadAll } from 'js-yaml';
import { compare, measure } from './measure';
import { AMI, INFRASTRUCTURE_ID } from './work/machine-set';

type Command = string[];

interface Row {
  readonly work: string;
  readonly against: string;
  readonly commands: () => [Command, Command];
  /** The highest ratios that meet the target. */
  readonly cpu?: number;
  readonly memory?: number;
  /** A short process is noisy and cheap, so it runs more often. */
  readonly short?: boolean;
}

// Inside the package, so that the compiled work can import it by name.
const SCRATCH = join(__dirname, '..', 'dist', 'bench');
const OUT = join(SCRATCH, 'out');
const BIN = join(__dirname, '..', 'lib', 'src', 'cli', 'main.js');

const node = (...args: (string | number)[]): Command => [process.execPath, ...args.map(String)];
const work = (script: string, ...args: (string | number)[]): Command => node(join(SCRATCH, `${script}.js`), ...args);
const withMemory = ([program, ...args]: Command): Command => [program, '--require', join(SCRATCH, 'peak-memory.js'), ...args];
const ours = (count: number, ...shape: string[]): Command => work('l2', OUT, count, 1, 'ours', ...shape);
const plain = (count: number, charts = 1): Command => work('plain', OUT, count, charts);
const validate = (file: string): Command => node(BIN, 'validate', '--strict', file);
const helm = (count: number): Command =>
  ['helm', 'template', join(__dirname, 'chart'), '--set', `count=${count},infrastructureId=${INFRASTRUCTURE_ID},ami=${AMI}`];

/** The YAML that a script writes. */
function fileOf(script: string, count: number, ...args: (string | number)[]): string {
  const folder = join(SCRATCH, [script, count, ...args].join('-'));
  if (!existsSync(folder)) measure(work(script, folder, count, ...args));
  return join(folder, 'chart-0.k8s.yaml');
}

const setsFile = (count: number): string => fileOf('l2', count, 1, 'ours');

function tenfold(what: string, count: number, command: (count: number) => Command): Row {
  return { work: what, against: 'a tenth', cpu: 11, memory: 11, commands: () => [withMemory(command(count)), withMemory(command(count / 10))] };
}

const ROWS: Row[] = [
  { work: '10,000 L2s under our `App`', against: 'plain', cpu: 0.5, memory: 1, commands: () => [withMemory(ours(10_000)), withMemory(plain(10_000))] },
  { work: '10,000 L2s under our `App`', against: '`helm template`', cpu: 1, commands: () => [ours(10_000), helm(10_000)] },
  { work: '10,000 L2s under `cdk8s.App`', against: 'plain', cpu: 1.4, commands: () => [work('l2', OUT, 10_000, 1, 'cdk8s'), plain(10_000)] },
  {
    work: '2,000 L2s in 200 charts under `cdk8s.App`',
    against: 'plain',
    cpu: 1.7,
    commands: () => [work('l2', OUT, 2000, 200, 'cdk8s'), plain(2000, 200)],
  },
  {
    work: '`require` of the package, with `App`',
    against: '`require(\'cdk8s\')`',
    cpu: 1.35,
    short: true,
    commands: () => [node('-e', 'require("cdk8s-platform").App'), node('-e', 'require("cdk8s")')],
  },
  {
    work: '`validate` of 10,000',
    against: 'a js-yaml parse',
    cpu: 2,
    commands: () => [validate(setsFile(10_000)), node('-e', 'require("js-yaml").loadAll(fs.readFileSync(process.argv[1], "utf8"))', setsFile(10_000))],
  },
  { work: '`validate` of one small file', against: '`node -e 0`', cpu: 4, short: true, commands: () => [validate(setsFile(3)), node('-e', 0)] },
  tenfold('30,000 L2s under our `App`', 30_000, ours),
  tenfold('`validate` of 30,000', 30_000, count => validate(setsFile(count))),
  tenfold('`validate` of 5,000 bindings with their workloads', 5000, count => validate(fileOf('bindings', count))),
  tenfold('5,000 L2s, each depending on the previous two', 5000, count => ours(count, 'chain')),
  { work: '20 L2s under our `App`', against: 'plain', short: true, commands: () => [ours(20), plain(20)] },
];

/** A ratio means nothing unless both sides write the same objects. */
function checkSameWork(): void {
  const expected = readFileSync(fileOf('plain', 20, 1), 'utf8');
  deepStrictEqual(readFileSync(setsFile(20), 'utf8'), expected);
  deepStrictEqual(readFileSync(fileOf('l2', 20, 1, 'cdk8s'), 'utf8'), expected);
  const [program, ...args] = helm(20);
  deepStrictEqual(loadAll(execFileSync(program, args, { encoding: 'utf8' })), loadAll(expected));
}

function cell(ratio: number, target: number | undefined, amounts: string): string {
  if (target !== undefined && ratio > target) process.exitCode = 1;
  return `**${ratio.toFixed(2)}** (${amounts})${target !== undefined && ratio > target ? ' MISSED' : ''}`;
}

function main(word = ''): void {
  if (spawnSync('helm', ['version']).error) throw new Error('the benchmark needs helm on the PATH: conda-forge has it as kubernetes-helm');
  rmSync(SCRATCH, { recursive: true, force: true });
  const entryPoints = readdirSync(join(__dirname, 'work')).map(file => join(__dirname, 'work', file));
  buildSync({ entryPoints, outdir: SCRATCH, format: 'cjs', platform: 'node' });
  checkSameWork();

  console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Work | Against | CPU | Memory | Target |\n| --- | --- | --- | --- | --- |');
  for (const row of ROWS.filter(({ work: what, against }) => `${what} ${against}`.includes(word))) {
    const [own, other] = compare(row.commands(), row.short ? 21 : 7);
    const cpu = cell(own.cpu / other.cpu, row.cpu, `${own.cpu.toFixed(2)} s / ${other.cpu.toFixed(2)} s`);
    const memory = own.memory && other.memory ? cell(own.memory / other.memory, row.memory, `${own.memory.toFixed(0)} / ${other.memory.toFixed(0)} MiB`) : '';
    const target = row.cpu === undefined ? 'none' : `${row.cpu}${row.memory === undefined ? '' : `, memory ${row.memory}`}`;
    console.log(`| ${row.work} | ${row.against} | ${cpu} | ${memory} | ${target} |`);
  }
}

main(process.argv[2]);
