import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, synthExample } from '../support/examples';

const FOLDER = join(ROOT, 'examples', 'custom');

/** What the example prints when one piece of its text is replaced. */
function failureWith(text: string, replacement: string): string {
  const input = readFileSync(join(FOLDER, 'main.ts'), 'utf8').replace(text, replacement).replace('app.synth()', 'app.synthYaml()');
  return spawnSync(join(ROOT, 'node_modules', '.bin', 'tsx'), ['--eval', input], { cwd: FOLDER, encoding: 'utf8' }).stderr;
}

test('examples/custom writes its queues, the dead-letter queue first', () => {
  expect(synthExample('custom').manifests).toMatchObject([
    { kind: 'Queue', metadata: { name: 'failed-orders', namespace: 'shop' }, spec: { retentionSeconds: 1_209_600 } },
    { kind: 'Queue', metadata: { name: 'orders', labels: { team: 'checkout' } }, spec: { partitions: 6, deadLetterQueue: 'failed-orders' } },
  ]);
});

test('its rule stops the synth', () => {
  expect(failureWith('days(14)', 'days(1)')).toContain(
    '[shop/Orders] Queue/shop/orders spec.deadLetterQueue: failed-orders keeps messages for only 86400 seconds; raise its retention [acme/dead-letters-outlive]',
  );
});

test('its CRD stops the synth', () => {
  expect(failureWith('partitions: 6', 'partitions: 0')).toMatch(/\[shop\/Orders\] .* spec.partitions: must be 1 or more, got 0; .*\[schema\/bounds\]/);
});
