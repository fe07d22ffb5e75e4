// Reads upstream's repositories from local clones. UPSTREAM_GIT names a folder that holds them as OWNER+NAME, such as openshift+api.
// Only tasks that are run by hand use this. The build, `npm test` and CI need no clone.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** A clone, bare or not. Only its commits are read, never its work tree. */
export class Clone {
  /** The clone of a repository such as `openshift/api`. It throws if there is none. */
  public static open(repository: string, clones = process.env.UPSTREAM_GIT): Clone {
    const name = repository.replace('/', '+');
    if (!clones) throw new Error(`set UPSTREAM_GIT to a folder that holds a clone of ${repository}, named ${name}`);
    const outer = resolve(clones, name);
    const folder = [outer, join(outer, 'repo')].find(candidate => ['.git', 'HEAD'].some(file => existsSync(join(candidate, file))));
    if (!folder) throw new Error(`there is no clone at ${outer}`);
    return new Clone(repository, folder);
  }

  private constructor(public readonly repository: string, private readonly folder: string) {}

  /** The commit that a branch, tag or hash names, if the clone has it. A branch may also be one of `origin`. */
  public find(ref: string): string | undefined {
    return [ref, `origin/${ref}`]
      .map(name => this.spawn(['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`]).stdout.trim())
      .find(Boolean);
  }

  /** Like `find`, but it throws if the clone lacks the commit. */
  public commitOf(ref: string): string {
    const commit = this.find(ref);
    if (!commit) throw new Error(`the clone of ${this.repository} has no ${ref}`);
    return commit;
  }

  /** Whether a file or folder exists at a ref. */
  public has(ref: string, path: string): boolean {
    return this.git('ls-tree', this.commitOf(ref), '--', path) !== '';
  }

  /** The text of a file at a ref. */
  public read(ref: string, path: string): string {
    return this.git('show', `${this.commitOf(ref)}:${path}`);
  }

  /** The paths of all files below a folder at a ref. */
  public list(ref: string, folder: string): string[] {
    return this.git('ls-tree', '-r', '-z', '--name-only', this.commitOf(ref), '--', folder).split('\0').filter(Boolean);
  }

  /** Runs git in the clone, and returns its output. It throws if git fails. */
  public git(...args: string[]): string {
    const { status, stdout, stderr } = this.spawn(args);
    if (status !== 0) throw new Error(`git ${args.join(' ')} failed in ${this.folder}: ${stderr.trim()}`);
    return stdout;
  }

  private spawn(args: string[]): { status: number | null; stdout: string; stderr: string } {
    // Without the ceiling, git would take a damaged clone for a part of the repository around it.
    const env = { ...process.env, GIT_CEILING_DIRECTORIES: dirname(this.folder) };
    const result = spawnSync('git', args, { cwd: this.folder, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
    if (result.error) throw result.error;
    return result;
  }
}
