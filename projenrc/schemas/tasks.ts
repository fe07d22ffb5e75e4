import { cdk } from 'projen';

/** The way from upstream's CRDs to schemas/, and from there to the L1 classes. */
export function configureSchemas(project: cdk.JsiiProject): void {
  const imports = project.addTask('imports', { description: 'Generate the L1 classes in imports/ from schemas/', exec: 'tsx projenrc/schemas/import.ts' });
  const schemas = project.addTask('schemas', {
    description: 'Extract schemas/ from the pinned upstream CRDs (in UPSTREAM_DIR, else downloaded), then regenerate imports/',
    exec: 'tsx projenrc/schemas/extract.ts',
  });
  schemas.spawn(imports);
  const providers = project.addTask('schemas:providers', {
    description: 'Derive schemas/providers/ from the pinned OpenAPI document of openshift/api (a clone in UPSTREAM_GIT), then regenerate imports/',
    exec: 'tsx projenrc/schemas/providers.ts',
  });
  providers.spawn(imports);
  project.addTask('schemas:releases', {
    description: 'Derive from the clones in UPSTREAM_GIT how the schemas differ between releases; run `schemas` next',
    exec: 'tsx projenrc/schemas/derive-releases.ts',
  });
  project.addTask('test:releases', {
    description: 'Test the provider schemas and the release ranges against each release of upstream (from the clones in UPSTREAM_GIT)',
    env: { REQUIRE_API_SERVER: '1' },
    exec: 'jest --testMatch "**/*.check.ts"',
  });
  project.addTask('test:suites', {
    description: 'Run the test suites of openshift/api (a clone in UPSTREAM_GIT), each with its CRD passed in as a schema',
    exec: 'jest --testMatch "**/openshift-suites.check.ts"',
  });

  const bundle = project.addTask('bundle:cel', { description: 'Bundle the CEL library into lib/vendor/', exec: 'tsx projenrc/schemas/compile.ts' });
  project.compileTask.spawn(bundle);
  project.jest!.config.globalSetup = '<rootDir>/projenrc/schemas/compile.ts';

  for (const generated of ['/imports/**', '/schemas/**', '/projenrc/schemas/ranges.json']) project.gitattributes.addAttributes(generated, 'linguist-generated');
  project.eslint?.addIgnorePattern('/imports/');
}
