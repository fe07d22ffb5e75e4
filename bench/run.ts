// npm run bench [-- WORD]: prints the table of docs/performance.md, or only its rows that contain the word.
import { deepStrictEqual } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { dump, loadAll } from 'js-yaml';
import { compare, measure } from './measure';
import { readCrds } from '../projenrc/schemas/crd';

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
const cli = (...args: string[]): Command => node(BIN, ...args);
const validate = (folder: string): Command => cli('validate', folder);
const PARSE = 'for (const file of fs.readdirSync(process.argv[1])) require("js-yaml").loadAll(fs.readFileSync(path.join(process.argv[1], file), "utf8"))';
const parse = (folder: string): Command => node('-e', PARSE, folder);

/** A folder that is made once. */
function made(name: string, make: (folder: string) => void): string {
  const folder = join(SCRATCH, name);
  if (!existsSync(folder)) make(folder);
  return folder;
}

function outputOf(script: string, ...args: (string | number)[]): string {
  return made([script, ...args].join('-'), folder => measure(work(script, folder, ...args)));
}

const fleet = (clusters: number): string => outputOf('fleet', clusters);

function filesIn(folder: string): unknown[][] {
  return readdirSync(folder).map(file => loadAll(readFileSync(join(folder, file), 'utf8')));
}

/** The first objects of a fleet, in a file each. */
function smallFiles(count: number): string {
  return made(`files-${count}`, folder => {
    mkdirSync(folder);
    filesIn(fleet(48)).flat().slice(0, count).forEach((manifest, index) => writeFileSync(join(folder, `${index}.yaml`), dump(manifest)));
  });
}

/** A fleet, with a config file that states the cluster of each of its files. */
function statedFleet(count: number): string {
  return made(`stated-${count}`, folder => {
    cpSync(fleet(count), join(folder, 'dist'), { recursive: true });
    const clusters = Object.fromEntries(Array.from({ length: count }, (_, index) => [`cluster-${index}`, { paths: [`dist/cluster-${index}-*`] }]));
    writeFileSync(join(folder, 'cdk8s-platform.yaml'), dump({ version: 1, clusters }));
  });
}

const validateStated = (count: number): Command => (
  cli('validate', join(statedFleet(count), 'dist'), '--config', join(statedFleet(count), 'cdk8s-platform.yaml'))
);

/** The same objects as plain ApiObjects. */
function plain(charts: unknown[][], ...mode: string[]): Command {
  const file = join(SCRATCH, 'objects.json');
  writeFileSync(file, JSON.stringify(charts));
  return work('objects', OUT, file, ...mode);
}

/** kubeconform, with the schemas of our kinds as local files. */
function kubeconform(input: string): Command {
  const schemas = made('schemas', folder => {
    mkdirSync(folder);
    for (const { spec: { names, versions } } of readCrds()) {
      for (const { name, schema } of versions) {
        writeFileSync(join(folder, `${names.kind.toLowerCase()}_${name}.json`), JSON.stringify(schema.openAPIV3Schema));
      }
    }
  });
  return ['kubeconform', '-schema-location', join(schemas, '{{.ResourceKind}}_{{.ResourceAPIVersion}}.json'), input];
}

function fleetRow(clusters: number, cpu: number): Row {
  const commands = (): [Command, Command] => [work('fleet', OUT, clusters), plain([filesIn(fleet(clusters)).flat()])];
  return { work: `Synth of ${clusters} clusters`, against: 'plain objects in one chart', cpu, commands, short: clusters < 100 };
}

function validateRows(what: string, cpu: number, input: () => string): Row[] {
  const row = (against: string, other: (folder: string) => Command): Row => (
    { work: `\`validate\` of ${what}`, against, commands: () => [validate(input()), other(input())] }
  );
  const hasKubeconform = !spawnSync('kubeconform', ['-v']).error;
  return [{ ...row('a js-yaml parse', parse), cpu }, ...hasKubeconform ? [row('kubeconform', kubeconform)] : []];
}

function tenfold(what: string, count: number, command: (count: number) => Command): Row {
  return { work: what, against: 'a tenth', cpu: 11, memory: 11, commands: () => [command(count), command(count / 10)] };
}

const ROWS: Row[] = [
  fleetRow(12, 1.15),
  fleetRow(360, 0.8),
  {
    work: 'Synth of 360 clusters',
    against: 'the same constructs under `cdk8s.App`',
    commands: () => [work('fleet', OUT, 360), work('fleet', OUT, 360, 'cdk8s')],
  },
  ...validateRows('360 clusters', 2.8, () => fleet(360)),
  {
    work: '`validate` of 360 clusters that a config file states',
    against: 'the same without it',
    commands: () => [validateStated(360), validate(fleet(360))],
  },
  ...validateRows('1,000 files of one object', 2, () => smallFiles(1000)),
  { work: '`validate` of one small file', against: '`node -e 0`', cpu: 2, short: true, commands: () => [validate(smallFiles(1)), node('-e', 0)] },
  {
    work: '`Testing.synth` of each of 200 clusters',
    against: 'plain objects in 200 charts',
    cpu: 3,
    commands: () => [work('fleet', OUT, 200, 'testing'), plain(filesIn(fleet(200)), 'testing')],
  },
  {
    work: '2,000 MachineSets in 200 charts under `cdk8s.App`',
    against: 'plain L1s',
    cpu: 1.7,
    commands: () => [work('l2', OUT, 2000, 200), work('plain', OUT, 2000, 200)],
  },
  {
    work: '`require` of the package, with `App`',
    against: '`require(\'cdk8s\')`',
    cpu: 1.35,
    short: true,
    commands: () => [node('-e', 'require("cdk8s-platform").App'), node('-e', 'require("cdk8s")')],
  },
  tenfold('Synth of 360 clusters', 360, count => work('fleet', OUT, count)),
  tenfold('`validate` of 360 clusters', 360, count => validate(fleet(count))),
  tenfold('`validate` of 360 clusters that a config file states', 360, validateStated),
  tenfold('`plan` of 360 clusters', 360, count => cli('plan', outputOf('fleet', count, 'resized'), '--previous', fleet(count))),
  tenfold('`convert` of 120 clusters', 120, count => cli('convert', fleet(count))),
  tenfold('`health` of 360 clusters', 360, count => cli('health', fleet(count))),
  tenfold('`placement` of 500 seeds with 5,000 shoots', 500, count => cli('placement', outputOf('garden', count))),
  tenfold('`bind` of 5,000 bindings', 5000, count => cli('bind', outputOf('bindings', count))),
  tenfold('`validate` of 5,000 bindings with their workloads', 5000, count => validate(outputOf('bindings', count))),
];

/** A ratio means nothing unless both sides write the same objects. */
function checkSameWork(): void {
  deepStrictEqual(filesIn(outputOf('l2', 20, 1)), filesIn(outputOf('plain', 20, 1)));
  const objects = filesIn(fleet(4)).flat();
  measure(plain([objects]));
  deepStrictEqual(filesIn(OUT), [objects]);
}

function cell(ratio: number, target: number | undefined, amounts: string): string {
  if (target !== undefined && ratio > target) process.exitCode = 1;
  return `**${ratio.toFixed(2)}** (${amounts})${target !== undefined && ratio > target ? ' MISSED' : ''}`;
}

function main(word = ''): void {
  rmSync(SCRATCH, { recursive: true, force: true });
  const entryPoints = readdirSync(join(__dirname, 'work')).map(file => join(__dirname, 'work', file));
  buildSync({ entryPoints, outdir: SCRATCH, format: 'cjs', platform: 'node' });
  checkSameWork();

  console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}\n`);
  console.log('| Work | Against | CPU | Memory | Target |\n| --- | --- | --- | --- | --- |');
  for (const row of ROWS.filter(({ work: what, against }) => `${what} ${against}`.includes(word))) {
    // `cdk8s synth` empties the output folder too.
    const [own, other] = compare(row.commands(), row.short ? 21 : 5, () => rmSync(OUT, { recursive: true, force: true }));
    const cpu = cell(own.cpu / other.cpu, row.cpu, `${own.cpu.toFixed(2)} s / ${other.cpu.toFixed(2)} s`);
    const memory = cell(own.memory / other.memory, row.memory, `${own.memory.toFixed(0)} / ${other.memory.toFixed(0)} MiB`);
    const target = row.cpu === undefined ? 'none' : `${row.cpu}${row.memory === undefined ? '' : `, memory ${row.memory}`}`;
    console.log(`| ${row.work} | ${row.against} | ${cpu} | ${memory} | ${target} |`);
  }
}

main(process.argv[2]);
