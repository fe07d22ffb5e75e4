import { cdk } from 'projen';

/** The way from upstream's CRDs to schemas/, and from there to the L1 classes and the validators. */
export function configureSchemas(project: cdk.JsiiProject): void {
  const imports = project.addTask('imports', { description: 'Generate the L1 classes in imports/ from schemas/', exec: 'tsx projenrc/schemas/import.ts' });
  const schemas = project.addTask('schemas', {
    description: 'Extract schemas/ from the pinned upstream CRDs (in UPSTREAM_DIR, else downloaded), then regenerate imports/',
    exec: 'tsx projenrc/schemas/extract.ts',
  });
  schemas.spawn(imports);

  for (const generated of ['/imports/**', '/schemas/*.json']) project.gitattributes.addAttributes(generated, 'linguist-generated');
  project.eslint?.addIgnorePattern('/imports/');
}
