import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Plan } from '../../src';
import { ROOT } from '../support/examples';
import { runProgram } from '../support/programs';

const RECIPES = readFileSync(join(ROOT, 'docs', 'recipes.md'), 'utf8').split(/^## /m).slice(1).map(section => ({
  title: section.slice(0, section.indexOf('\n')),
  steps: [...section.matchAll(/([^]*?)^```ts\n([^]*?)^```$/gm)].map(([, text, code]) => ({ text, code })),
}));

function synth(code: string): any[] {
  return runProgram(`
    import { Chart } from 'cdk8s';
    import { App, machineapi } from 'cdk8s-platform';
    const app = new App({ edition: 2 });
    const chart = new Chart(app, 'machines');
    ${code}
    app.synth();`);
}

test.each(RECIPES)('each step of "$title" has the effects that its text names', ({ steps }) => {
  expect(steps.length).toBeGreaterThan(2);
  const states = steps.map(({ code }) => synth(code));
  for (const [index, { text }] of steps.slice(1).entries()) {
    const { changes, findings } = Plan.forManifests(states[index + 1], { previous: states[index] });
    expect(changes).not.toEqual([]);
    expect(findings).toEqual([]);
    expect(new Set(changes.flatMap(change => change.effects.map(({ id }) => id)))).toEqual(new Set(text.match(/machineapi\/[\w-]+/g)));
  }
});
