import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { FINDING, outputOf } from './project';
import { synthExample } from '../support/examples';

export interface ExampleCommands {
  readonly main: () => Promise<string>;
  readonly faulty: () => Promise<string>;
  readonly tests: () => Promise<string>;
  /** What the test runner prints when it has run all tests. */
  readonly passed: RegExp;
}

/** What the example of every language must do, once its package is installed. */
export function testExample(project: string, { main, faulty, tests, passed }: ExampleCommands): void {
  beforeEach(() => rmSync(join(project, 'dist'), { recursive: true, force: true }));

  test('the app writes the same bytes as the TypeScript one in the checkout', async () => {
    await main();
    const output = outputOf(project);
    expect(Object.keys(output)).toEqual(['cluster.k8s.yaml', 'garden.k8s.yaml', 'shop.k8s.yaml']);
    expect(output).toEqual(synthExample('typescript').files);
  });

  test('the faulty app fails with the finding, and writes nothing', async () => {
    await expect(faulty()).rejects.toThrow(FINDING);
    expect(existsSync(join(project, 'dist'))).toBe(false);
  });

  test('its tests read findings and health as data', async () => {
    expect(await tests()).toMatch(passed);
  });
}
