// The files of a new TypeScript app.
import { AppCluster } from './cluster';
import { Example } from './examples';
import { Files } from './new-files';
import { OWN_PACKAGE, TARBALL_NAME, packOwnPackage } from './own-package';
import { NEWEST_EDITION } from '../../core/edition';

const TARBALL = `vendor/${TARBALL_NAME}`;
const TOOLS = ['@types/node', 'cdk8s-cli', 'tsx', 'typescript'];

/** The test imports the app, and must write no output. */
const SYNTH = 'if (require.main === module) app.synth();\n';

const TEST = `import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { app } from './main';

// When a difference is meant, run "npm run snapshot" and commit main.snap.
test('the manifests pass the checks, and are as reviewed', () => {
  const manifests = app.synthYaml();
  if (process.argv.includes('--update')) writeFileSync('main.snap', manifests);
  assert.equal(manifests, readFileSync('main.snap', 'utf8').replaceAll('\\r\\n', '\\n'));
});
`;

export function typeScriptApp(program: string, snapshot: string): Files {
  const { name, peerDependencies: { cdk8s, constructs }, devDependencies } = OWN_PACKAGE;
  return {
    '.gitignore': 'node_modules/\n',
    'cdk8s.yaml': 'language: typescript\napp: npx tsx main.ts\n',
    'main.snap': snapshot,
    'main.test.ts': TEST,
    'main.ts': program,
    'package.json': json({
      private: true,
      scripts: { synth: 'tsc && cdk8s synth --no-check-upgrade', test: 'tsc && tsx --test main.test.ts', snapshot: 'tsx main.test.ts --update' },
      dependencies: { cdk8s, [name]: `file:${TARBALL}`, constructs },
      devDependencies: Object.fromEntries(TOOLS.map(tool => [tool, devDependencies[tool]])),
    }),
    'tsconfig.json': json({ compilerOptions: { strict: true, noEmit: true, skipLibCheck: true, target: 'es2022', module: 'node16', types: ['node'] } }),
    [TARBALL]: packOwnPackage,
  };
}

export function exampleProgram(example: Example, cluster: AppCluster): string {
  return `import { Chart } from 'cdk8s';
import { App, Cluster, ${example.module} } from 'cdk8s-platform';

export const app = new App({ edition: ${NEWEST_EDITION} });

// ${cluster.advice}
${cluster.toTypeScript()}
const chart = new Chart(cluster, '${example.chart}'${example.namespace ? `, { namespace: '${example.namespace}' }` : ''});

// ${example.comment}
${example.typescript}

${SYNTH}`;
}

/** A program from `convert`, changed so that the test can import its app. Its first statement makes the app, and its last is the synth. */
export function convertedProgram(program: string): string {
  return program.replace('const app = ', 'export $&').replace(/app\.synth\(\);\n$/, SYNTH);
}

function json(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}
