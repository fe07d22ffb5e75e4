// Tells which upstream files behind the rules have changed since their pin. CONTRIBUTING.md shows the arguments.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Clone } from './upstream-git';
import { RULE_PINS } from './upstream-pins';
import { groupBy } from '../src/manifest/maps';

/** A rule or an effect. Its source reads `OWNER/NAME PATH`, where the path is a file or a folder. */
export interface Cited {
  readonly id: string;
  readonly source?: string;
}

export interface Comparison {
  readonly rules: readonly Cited[];
  readonly pins: Record<string, string>;
  /** The folder of clones. */
  readonly clones: string;
  /** Each is `REF` for every repository, or `OWNER/NAME=REF` for one. With none, every clone's HEAD is taken. */
  readonly refs: readonly string[];
}

/** The source of a rule that follows no upstream file. */
const OURS = 'cdk8s-platform';

/** The report, as lines. */
export function upstreamChanges({ rules, pins, clones, refs }: Comparison): string[] {
  const citations = rules.flatMap(({ id, source = OURS }) => {
    const [repository, ...words] = source.split(' ');
    return source === OURS ? [] : [{ id, repository, path: words.join(' ') }];
  });
  const repositories = groupBy(citations, ({ repository }) => repository);
  const refOf = parseRefs(refs, [...repositories.keys()]);
  const lines: string[] = [];
  const omissions: string[] = [];

  for (const repository of [...repositories.keys()].sort()) {
    const ref = refOf(repository);
    if (ref === undefined) continue;
    const cited = repositories.get(repository)!;
    try {
      const pin = pins[repository];
      if (!pin) throw new Error('it has no pin in projenrc/upstream-pins.ts');
      const clone = Clone.open(repository, clones);
      const paths = [...groupBy(cited, ({ path }) => path)].sort(([a], [b]) => a < b ? -1 : 1);
      const changes = paths.flatMap(([path, users]) => {
        const change = changeOf(clone, pin, ref, path);
        return change ? [`  ${path}: ${change}\n    ${users.map(({ id }) => id).join(', ')}`] : [];
      });
      lines.push(`${repository}, from ${pin} to ${ref}: ${changes.length} of ${paths.length} sources to read`, ...changes);
    } catch (error) {
      omissions.push(`  ${repository} (${cited.length} of the rules): ${(error as Error).message}`);
    }
  }
  return omissions.length > 0 ? [...lines, 'Not looked at:', ...omissions] : lines;
}

function parseRefs(refs: readonly string[], repositories: readonly string[]): (repository: string) => string | undefined {
  const common = refs.filter(ref => !ref.includes('='));
  const own = new Map(refs.filter(ref => ref.includes('=')).map(ref => ref.split('=') as [string, string]));
  const unknown = [...own.keys()].find(repository => !repositories.includes(repository));
  if (unknown !== undefined) throw new Error(`no rule has its source in ${JSON.stringify(unknown)}`);
  if (common.length > 1) throw new Error(`${common.join(' and ')} are both given for every repository; write OWNER/NAME=REF`);
  return repository => own.get(repository) ?? (refs.length === 0 ? 'HEAD' : common[0]);
}

/** What happened to a file or folder, or undefined if nothing did. */
function changeOf(clone: Clone, pin: string, ref: string, path: string): string | undefined {
  const [from, to] = [clone.commitOf(pin), clone.commitOf(ref)];
  if (path === '' || !clone.has(from, path)) return 'does not exist at the pin, so correct the source';
  if (!clone.has(to, path)) return 'no longer exists';
  return clone.git('diff', '--shortstat', from, to, '--', path).trim() || undefined;
}

function main(): void {
  const clones = process.env.UPSTREAM_GIT;
  if (!clones) throw new Error('set UPSTREAM_GIT to a folder of clones, each named OWNER+NAME (see CONTRIBUTING.md)');
  const cli = join(__dirname, '..', 'lib', 'src', 'cli', 'main.js');
  const { rules, effects } = JSON.parse(execFileSync(process.execPath, [cli, 'rules', '--format', 'json'], { encoding: 'utf8' }));
  console.log(upstreamChanges({ rules: [...rules, ...effects], pins: RULE_PINS, clones, refs: process.argv.slice(2) }).join('\n'));
}

if (require.main === module) {
  try {
    main();
  } catch (error) {
    console.error((error as Error).message);
    process.exitCode = 1;
  }
}
