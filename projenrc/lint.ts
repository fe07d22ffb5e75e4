import { typescript } from 'projen';

export const FAMILIES = ['gardener', 'openshift', 'machineapi', 'machineconfig', 'appcat', 'servicebinding'];

/** The layers of `src/` as globs, lowest first. A layer imports only from those before it. */
const LAYERS = [
  ['src/manifest/**'],
  ['src/validation/**'],
  ['src/health/**'],
  FAMILIES.map(family => `src/${family}/api/**`),
  ['src/catalog.ts'],
  ['src/synth/**'],
  ['src/core/**'],
  ['src/tools/**'],
  ['src/convert/**'],
  FAMILIES.flatMap(family => [`src/${family}/*.ts`, `src/${family}/!(api)/**`]),
  ['src/cli/**', 'src/pulumi/**', 'src/plugin.ts', 'src/index.ts'],
];

/** ESLint over all code, with the layering as a rule. */
export function configureLint(project: typescript.TypeScriptProject): void {
  const eslint = project.eslint!;
  const upwards = LAYERS.slice(0, -1).map((layer, index) => ({
    target: layer,
    from: LAYERS.slice(index + 1).flat().map(asGlob),
    message: 'A layer imports only from the layers below it (docs/architecture.md).',
  }));
  const sideways = FAMILIES.map(family => ({
    target: `src/${family}/**`,
    from: FAMILIES.filter(other => other !== family).map(other => `src/${other}/**`),
    message: 'No family imports another. They meet through interfaces in manifest/ and core/.',
  }));

  eslint.addRules({
    'import/no-restricted-paths': ['error', { zones: [...upwards, ...sideways] }],
    'import/no-extraneous-dependencies': ['error', { devDependencies: ['test/**', 'bench/**', 'projenrc/**', '.projenrc.ts'], peerDependencies: true }],
    '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
  });
  eslint.addOverride({
    files: ['src/**/*.ts'],
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  });
  eslint.addOverride({ files: ['examples/**/*.ts'], rules: { 'import/no-extraneous-dependencies': 'off' } });
  eslint.addIgnorePattern('dist/');
}

/** The rule refuses a list that mixes globs with plain paths. */
function asGlob(path: string): string {
  return path.replace(/(?<!\*)\.ts$/, '.@(ts)');
}
