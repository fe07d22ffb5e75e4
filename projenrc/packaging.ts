import { JsonFile, cdk } from 'projen';

/** The manual, and the files that it links to. */
const MANUAL = [
  'docs', 'API.md', 'CONTRIBUTING.md',
  'examples/*/main.ts', ...['custom', 'typescript', 'python', 'java', 'go', 'pulumi', 'pulumi-python'].map(name => `examples/${name}`),
];

/** What running an example leaves in its folder. */
const LEFTOVERS = ['dist', 'target', 'node_modules', '.venv', '__pycache__', 'go.sum', 'package-lock.json'];

/** Building the packages of all languages, testing them from outside, and guarding their API. */
export function configurePackaging(project: cdk.JsiiProject): void {
  // The peers are the oldest versions that work, while the benchmark and cdk8s-plus need the newest, so jsii's advice to
  // develop against the oldest cannot be followed. `test:packages` runs the constructs' tests on those instead.
  const jsii = project.compileTask.steps.findIndex(step => step.exec?.startsWith('jsii '));
  project.compileTask.updateStep(jsii, { exec: `${project.compileTask.steps[jsii].exec} --silence-warnings=missing-dev-dependency` });

  project.package.addField('files', ['lib', 'schemas', '.jsii', ...MANUAL, ...LEFTOVERS.map(name => `!examples/**/${name}`)]);

  project.packageTask.reset();
  for (const name of ['package-all', ...['js', 'python', 'java', 'go', 'dotnet'].map(target => `package:${target}`)]) project.removeTask(name);
  project.packageTask.description = 'Build the npm, Python, Java and Go packages, and generate the .NET sources, in dist/';
  const refresh = project.tasks.tryFind('refresh')!;
  project.packageTask.spawn(refresh);
  project.packageTask.exec('tsx projenrc/packages/package.ts', { receiveArgs: true });

  const test = project.addTask('test:packages', { description: 'Build the packages, install them into clean projects, and run the examples there' });
  test.spawn(project.packageTask);
  test.exec('jest --ci --config test/packages/jest.config.json', { receiveArgs: true });
  project.jest!.addIgnorePattern('<rootDir>/test/packages/'); // `npm test` needs only Node
  new JsonFile(project, 'test/packages/jest.config.json', {
    marker: false,
    obj: { maxWorkers: 2, testTimeout: 900_000, verbose: true, transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/../tsconfig.json' }] } },
  });

  const reference = project.addTask('docs:languages', { description: 'Write the API reference for Python, Java and Go into dist/docs/' });
  reference.spawn(refresh);
  reference.exec('tsx projenrc/packages/reference.ts', { receiveArgs: true });

  const compat = project.tasks.tryFind('compat')!;
  compat.reset();
  compat.description = 'Fail if the API breaks that of a git commit: the one given, or the one in .api-baseline';
  compat.spawn(refresh);
  compat.exec('tsx projenrc/packages/compat.ts', { receiveArgs: true });

  project.gitignore.exclude('/examples/java/target/', '/examples/go/go.sum', '.venv/', '__pycache__/');
}
