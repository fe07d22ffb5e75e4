import { JsonFile, cdk } from 'projen';

const TYPES = 'lib/src/pulumi/index.d.ts';

/** The entry point `cdk8s-platform/pulumi`, which jsii does not see, and the tests on the real engine. */
export function configurePulumi(project: cdk.JsiiProject): void {
  const packageJson = project.package.file;
  packageJson.addOverride('exports.\\./pulumi', { types: `./${TYPES}`, default: './lib/src/pulumi/index.js' });
  // Pulumi's project templates resolve modules in the classic way, which does not read `exports`.
  project.package.addField('typesVersions', { '*': { pulumi: [TYPES] } });
  // jsii wants an assembly from each of `peerDependencies`. This field alone makes a package manager treat the SDK as an optional peer.
  packageJson.addOverride('peerDependenciesMeta', { '@pulumi/pulumi': { optional: true } });
  project.eslint!.addOverride({ files: ['src/pulumi/**/*.ts'], rules: { 'import/no-extraneous-dependencies': 'off' } });

  // The example has dependencies of its own, so `test:packages` resolves and type-checks it.
  project.tryFindObjectFile('examples/tsconfig.json')!.addToArray('exclude', 'pulumi');
  project.eslint!.addOverride({ files: ['examples/pulumi/**/*.ts'], rules: { 'import/no-unresolved': 'off' } });
  project.gitignore.exclude('/examples/pulumi/package-lock.json');

  const test = project.addTask('test:pulumi', { description: 'Deploy with the real Pulumi engine and Kubernetes provider, which must be on the PATH' });
  test.exec('tsx test/pulumi-engine/require-programs.ts');
  test.spawn(project.packageTask, { args: ['python'] });
  test.exec('jest --ci --config test/pulumi-engine/jest.config.json', { receiveArgs: true });
  project.jest!.addIgnorePattern('<rootDir>/test/pulumi-engine/');
  new JsonFile(project, 'test/pulumi-engine/jest.config.json', {
    marker: false,
    obj: { maxWorkers: 1, testTimeout: 900_000, verbose: true, transform: { '\\.ts$': ['ts-jest', { tsconfig: '<rootDir>/../tsconfig.json' }] } },
  });
}
