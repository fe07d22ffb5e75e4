import { cdk8s, javascript, typescript } from 'projen';
import { configureBuild } from './projenrc/build';
import { configureLint } from './projenrc/lint';
import { configurePackaging } from './projenrc/packaging';
import { configurePulumi } from './projenrc/pulumi';
import { configureSchemas } from './projenrc/schemas/tasks';

/** The project has no home yet. Every package's metadata is derived from this address. */
const REPOSITORY = 'https://example.org/cdk8s-platform.git';
const home = new URL(REPOSITORY.replace(/\.git$/, ''));
const reversedDomain = home.hostname.split('.').reverse().join('.');

const project = new cdk8s.ConstructLibraryCdk8s({
  name: 'cdk8s-platform',
  description: 'cdk8s constructs and checks for Gardener, OpenShift operators, Machine API, AppCat and Service Binding',
  keywords: ['cdk8s', 'kubernetes', 'gardener', 'openshift', 'appcat', 'servicebinding'],
  author: 'cdk8s-platform contributors',
  authorAddress: home.href,
  authorOrganization: true,
  repositoryUrl: REPOSITORY,
  defaultReleaseBranch: 'main',

  projenrcTs: true,
  runner: typescript.TypeScriptRunner.tsx(),
  packageManager: javascript.NodePackageManager.NPM,
  github: false,
  release: false,
  depsUpgrade: false,
  sampleCode: false,
  docgen: false,
  integrationTestAutoDiscover: false,

  minNodeVersion: '20.16.0',
  cdk8sVersion: '2.66.3', // older ones cannot render an L1's int-or-string field
  constructsVersion: '10.0.0',
  peerDependencyOptions: { pinnedDevDependency: false },
  projenVersion: '0.104.9',
  typescriptVersion: '~6.0.3',
  jsiiVersion: '*', // projen gives jsii and jsii-rosetta one range, so both are pinned below
  bundledDeps: ['js-yaml@^5.6.1', 'commander@^14', 'picomatch@^4', 'picocolors@^1', 'fastest-levenshtein@^1', 'whatwg-encoding@^3', 're2js@^2'],

  entrypoint: 'lib/src/index.js',
  bin: { 'cdk8s-platform': 'lib/src/cli/main.js' },
  tsconfig: {
    // Inline source maps would double the time that it takes to load the L1 classes.
    compilerOptions: { rootDir: '.', inlineSourceMap: false, inlineSources: false },
    include: ['imports/**/*.ts'],
  },
  eslintOptions: { dirs: ['src'], devdirs: ['test', 'examples', 'bench'], commandOptions: { fix: false, extraArgs: ['--max-warnings=0'] } },
  jestOptions: {
    jestVersion: '^30.5.2',
    updateSnapshot: javascript.UpdateSnapshot.NEVER,
    junitReporting: false,
    jestConfig: { collectCoverage: false, testTimeout: 120_000, roots: ['<rootDir>/src', '<rootDir>/test'] },
  },

  publishToPypi: { distName: 'cdk8s-platform', module: 'cdk8s_platform' },
  publishToMaven: { javaPackage: `${reversedDomain}.cdk8splatform`, mavenGroupId: reversedDomain, mavenArtifactId: 'cdk8s-platform' },
  publishToGo: { moduleName: `${home.hostname}${home.pathname}-go`, packageName: 'cdk8splatform' },
  publishToNuget: { dotNetNamespace: 'Cdk8sPlatform', packageId: 'Cdk8sPlatform' },
});

// jsii-pacmak's version becomes the oldest jsii runtime that users may have, so it is not the newest.
project.addDevDeps(
  'jsii@6.0.25', 'jsii-rosetta@6.0.17', '@jsii/spec@^1', 'jsii-pacmak@1.139.0', 'jsii-diff@1.139.0', 'jsii-docgen@10.13.6',
  'cdk8s@2.70.106', 'constructs@10.8.1', 'cdk8s-cli@2.207.60', 'cdk8s-plus-33@^2', 'ts-jest@29.4.15', '@types/jest@^30', '@types/picomatch@^4', 'tsx@^4', 'esbuild@^0.28',
  '@pulumi/pulumi@3.248.0', 'fast-check@^4', 'fengari@^0.1.5', '@marcbachmann/cel-js@^8',
);
project.npmrc.addConfig('omit-lockfile-registry-resolved', 'true');

configureSchemas(project);
configureBuild(project); // last to add to `compile`, whose final step records the build
configureLint(project);
configurePackaging(project);
configurePulumi(project);

project.synth();
