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
  project.package.addField('files', ['lib', 'schemas/providers', '.jsii']);

  project.addTask('docs:rules', { description: 'Write docs/rules.md from the rules and effects', exec: 'tsx projenrc/rules-doc.ts' });

  project.testTask.reset('jest --ci', { receiveArgs: true });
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
