import { JsonFile, cdk } from 'projen';

/** Compiling and testing. */
export function configureBuild(project: cdk.JsiiProject): void {
  project.tasks.addEnvironment('JSII_SILENCE_SUPPORT_WARNING', '1'); // otherwise jsii downloads its release list
  project.tasks.addEnvironment('JSII_SILENCE_WARNING_END_OF_LIFE_NODE_VERSION', '20');
  project.tasks.addEnvironment('CDK8S_CHECK_UPGRADE', 'false');

  // `exports` keeps the engines private, and lets the examples import the package by its name.
  project.package.addField('exports', {
    '.': { types: './lib/src/index.d.ts', default: './lib/src/index.js' },
    './package.json': './package.json',
    './.jsii': './.jsii',
  });
  // Names that lead to the same files from src/, where the tests run, and from lib/src/.
  project.package.addField('imports', { '#signatures': './lib/signatures.json', '#cel': './lib/vendor/cel.js', '#schemas/*': './schemas/*.json' });

  project.addTask('docs:rules', { description: 'Write docs/rules.md from the rules and effects', exec: 'tsx projenrc/rules-doc.ts' });

  project.compileTask.prependExec('rm -rf lib'); // the output of a deleted source must not ship
  project.compileTask.exec('tsx projenrc/lazy-exports.ts');
  project.compileTask.exec('tsx projenrc/argument-checks.ts');
  project.compileTask.exec('tsx projenrc/is-stale.ts done');
  const refresh = project.addTask('refresh', { description: 'Compile, unless lib/ is up to date', condition: 'tsx projenrc/is-stale.ts' });
  refresh.spawn(project.compileTask);
  project.addScripts({ prepare: 'projen refresh' }); // an install from git has no lib/

  project.testTask.reset();
  project.testTask.spawn(refresh);
  project.testTask.exec('jest --ci', { receiveArgs: true });

  const example = project.addTask('example', { description: 'Synthesize examples/platform with cdk8s-cli' });
  example.spawn(refresh);
  example.exec('cdk8s synth', { cwd: 'examples/platform' });

  const bench = project.addTask('bench', { description: 'Measure synth and validate against their baselines' });
  bench.spawn(refresh);
  bench.exec('tsx bench/run.ts', { receiveArgs: true });

  const typecheck = project.addTask('typecheck', { description: 'Type-check the sources, the examples, the benchmark and the project tasks' });
  typecheck.spawn(refresh);
  for (const folder of ['.', 'examples', 'bench', 'projenrc']) typecheck.exec(`tsc --noEmit --project ${folder}`);

  const reference = project.addTask('docs:api', { description: 'Generate API.md' });
  reference.spawn(refresh);
  reference.exec('tsx projenrc/api-reference.ts');
  project.postCompileTask.spawn(reference);

  const changes = project.addTask('upstream:changes', { description: 'Tell which upstream files behind the rules have changed since their pin' });
  changes.spawn(refresh);
  changes.exec('tsx projenrc/upstream-changes.ts', { receiveArgs: true });

  project.addGitIgnore('/examples/**/dist/');

  for (const folder of ['examples', 'bench']) {
    new JsonFile(project, `${folder}/tsconfig.json`, {
      obj: {
        extends: '../tsconfig.json',
        compilerOptions: { noEmit: true, rootDir: '..' },
        include: ['**/*.ts'],
        exclude: ['**/node_modules'],
      },
    });
  }
}
