// Follows docs/tutorial.md: it runs the page's commands, makes its edits, and expects the output that it shows.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { EXPORTS } from './machineapi/clusters';
import { describeWithApiServer } from './support/api-server';
import { BIN } from './support/cli';
import { ROOT } from './support/examples';
import { freeFormCrd } from './support/objects';

const PAGE = readFileSync(join(ROOT, 'docs', 'tutorial.md'), 'utf8');
const STEPS = PAGE.split(/^## /m).filter(section => /^\d/.test(section)).map(section => ({
  title: section.split('\n')[0],
  blocks: [...section.matchAll(/^```(\w+)\n([^]*?)^```$/gm)].map(([, language, body]) => ({ language, body })),
}));
const TARBALL = '../cdk8s-platform-0.0.0.tgz';

/** The commands of a block. In a console block, the lines below a command are a part of its output. */
function commandsOf(language: string, body: string) {
  const entries = language === 'console' ? body.split(/^\$ /m).slice(1) : body.trim().split('\n');
  return entries.map(entry => entry.trimEnd().split('\n')).map(([command, ...shown]) => ({ command, shown: shown.filter(line => line !== '...') }));
}

describeWithApiServer('the tutorial', server => {
  let folder: string;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'tutorial-'));
    await server.install(['ClusterVersion', 'Infrastructure'].map(kind => freeFormCrd('config.openshift.io', kind, 'v1')));
    await server.createAll(EXPORTS.aws);
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  /** Stands in for npm, which would need a registry. test/packages/ installs the real tarball. */
  function linkPackages(): void {
    const modules = join(folder, 'node_modules');
    const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    mkdirSync(join(modules, '@types'), { recursive: true });
    mkdirSync(join(modules, '.bin'));
    for (const name of Object.keys({ ...dependencies, ...devDependencies })) {
      symlinkSync(name === 'cdk8s-platform' ? ROOT : join(ROOT, 'node_modules', name), join(modules, name));
    }
    for (const name of ['cdk8s', 'tsc', 'tsx']) symlinkSync(join(ROOT, 'node_modules', '.bin', name), join(modules, '.bin', name));
    writeFileSync(join(modules, '.bin', 'cdk8s-platform'), `#!/bin/sh\nexec node '${BIN}' "$@"\n`, { mode: 0o755 });
  }

  /** Stands in for the controllers, once the machines have joined. */
  async function reportHealthy(): Promise<void> {
    const { items } = JSON.parse((await server.kubectl(['get', '-f', join(folder, 'dist'), '-o', 'json'])).stdout);
    for (const object of items) {
      const { replicas } = object.spec;
      await server.setStatus(object, object.kind === 'MachineSet'
        ? { observedGeneration: object.metadata.generation, replicas, readyReplicas: replicas, availableReplicas: replicas }
        : { expectedMachines: 2, currentHealthy: 2, conditions: [{ type: 'RemediationAllowed', status: 'True', lastTransitionTime: '2026-03-09T08:15:00Z' }] });
    }
  }

  async function run(command: string, shown: string[]): Promise<void> {
    if (command === 'npm install') return linkPackages();
    if (command.includes(' wait ')) await reportHealthy();
    const env = { ...server.env, npm_config_offline: 'true', npm_config_update_notifier: 'false', CDK8S_CHECK_UPGRADE: 'false' };
    const script = `exec 2>&1; ${command.replace(`npx --package ${TARBALL} cdk8s-platform`, `node '${BIN}'`)}`;
    const child = spawn('sh', ['-c', script], { cwd: folder, env, detached: true });
    // A wait that never ends would outlive the test, so the whole process group is ended.
    const limit = setTimeout(() => process.kill(-child.pid!), 100_000);
    const [output, [status]] = await Promise.all([text(child.stdout), once(child, 'close')]).finally(() => clearTimeout(limit));

    const fails = shown.some(line => /Validation failed|DESTRUCTIVE/.test(line));
    expect({ command, status, output }).toEqual({ command, status: fails ? 1 : 0, output });
    for (const line of shown) expect(output).toContain(line);
  }

  function edit(diff: string): void {
    const [before, after] = diff.trimEnd().split('\n').map(line => line.slice(1));
    const program = readFileSync(join(folder, 'main.ts'), 'utf8');
    expect(program).toContain(before);
    writeFileSync(join(folder, 'main.ts'), program.replace(before, after));
  }

  // Each step builds on the one before it.
  test.each(STEPS)('$title', async ({ blocks }) => {
    expect(blocks).not.toEqual([]);
    for (const { language, body } of blocks) {
      if (language === 'ts') writeFileSync(join(folder, 'main.ts'), body);
      else if (language === 'diff') edit(body);
      else for (const { command, shown } of commandsOf(language, body)) await run(command, shown);
    }
  }, 240_000);

  test('leaves the cluster with only its own sets', async () => {
    const { stdout } = await server.kubectl(['get', 'machinesets,machinehealthchecks', '-A', '-o', 'jsonpath={.items[*].metadata.name}']);
    expect(stdout).toBe('prod-x7k2p-worker-eu-west-1a prod-x7k2p-worker-eu-west-1b');
  });
});
