import { createRegistry } from '../../src/catalog';
import { runCli } from '../support/cli';

const REGISTRY = createRegistry();
const IDS = [...REGISTRY.rules, ...REGISTRY.effects].map(entry => entry.id);

describe('rules', () => {
  test('lists every rule and effect on a line of its own', () => {
    const lines = runCli(['rules']).stdout.trimEnd().split('\n');
    expect(lines.map(line => line.split(' ')[0]).sort()).toEqual([...IDS].sort());
  });

  test('has no id twice', () => {
    expect(IDS.filter((id, index) => IDS.indexOf(id) !== index)).toEqual([]);
  });

  test('explains a rule, and how to suppress it', () => {
    expect(runCli(['rules', 'appcat/deletion-protection']).stdout).toMatch(
      /^appcat\/deletion-protection \(error\)\n\n.+\n\nKinds: .*VSHNRedis.*\nOn: +delete\nSource: .+\nSuppress: .*cdk8s-platform\/suppress/,
    );
  });

  test('gives an effect as JSON', () => {
    expect(JSON.parse(runCli(['rules', 'machineapi/set-deleted', '--format', 'json']).stdout)).toEqual({
      rules: [],
      effects: [{ id: 'machineapi/set-deleted', destructive: true, disruptive: true, summary: expect.any(String), kinds: ['MachineSet'], actions: ['delete'] }],
    });
  });

  test('offers the closest id for an unknown one', () => {
    expect(runCli(['rules', 'manifest/repeated-keys'])).toEqual({
      status: 2, stdout: '', stderr: expect.stringContaining('did you mean "manifest/repeated-key"?'),
    });
  });
});
