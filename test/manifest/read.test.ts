import { symlinkSync, truncateSync } from 'node:fs';
import { join, sep } from 'node:path';
import { ClusterContext } from '../../src/manifest/cluster';
import { Part, ReadOptions, formatOmission, readPaths } from '../../src/manifest/read';
import { toYaml } from '../../src/manifest/write';
import { Files, inFolder } from '../support/cli';
import { describeWithKubectl, readWithKubectl } from '../support/kubectl';
import { configMap, scheduler } from '../support/objects';

const KINDS = [{ group: 'operator.openshift.io', kind: 'KubeScheduler' }];

/** What the reader makes of some files, with the temporary folder left out of every name. */
function read(files: Files, paths = ['.'], options: Partial<ReadOptions> = {}, prepare?: (folder: string) => void) {
  return inFolder(files, folder => {
    prepare?.(folder);
    const { documents, skipped, failures } = readPaths(paths.map(path => join(folder, path)), { kinds: KINDS, ...options });
    const short = (text = '') => text.replace(folder + sep, '').replace(folder, '.').replaceAll(sep, '/');
    return {
      documents,
      manifests: documents.map(document => document.manifest),
      files: documents.map(document => short(document.file)),
      scopes: documents.map(document => short(document.scope)),
      skipped: skipped.map(formatOmission).map(short),
      failures: failures.map(formatOmission).map(short),
    };
  });
}

const OBJECTS = [configMap('a', { text: 'grüße 😀\nline\n' }), configMap('b', { text: 'x' })];
const CLEAN = toYaml(OBJECTS);
const UTF16 = Buffer.from(`\ufeff${CLEAN.replaceAll('\n', '\r\n')}`, 'utf16le');
const LIST = { apiVersion: 'v1', kind: 'List', items: OBJECTS };

const FORMS: [string, string | Buffer][] = [
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['a UTF-8 BOM', `\ufeff---\n${CLEAN}`],
  ['UTF-16LE', UTF16],
  ['UTF-16BE', Buffer.from(UTF16).swap16()],
  ['a List', toYaml([LIST])],
  ['a list of another name', toYaml([{ ...LIST, kind: 'list' }])],
  ['a List in JSON, with a BOM', `\ufeff${JSON.stringify(LIST, undefined, 4)}`],
  ['a typed list whose items have no kind', toYaml([{ ...LIST, kind: 'ConfigMapList', items: OBJECTS.map(({ metadata, data }) => ({ metadata, data })) }])],
];

describe('a file', () => {
  test.each(FORMS)('gives the objects of the clean file from %s', (_, content) => {
    expect(read({ 'a.yaml': content }, ['a.yaml'])).toMatchObject({ manifests: OBJECTS, failures: [], skipped: [] });
  });

  test('has lines and repeated keys for each item of a list', () => {
    const item = '- apiVersion: v1\n  kind: ConfigMap\n  metadata:\n    name: a\n';
    const [first, second] = read({ 'a.yaml': `apiVersion: v1\nkind: List\nitems:\n${item}${item}    name: b\n` }).documents;
    expect([first.lineOf!(['metadata', 'name']), second.lineOf!([]), second.lineOf!(['spec'])]).toEqual([7, 8, 8]);
    expect([first.repeatedKeys, second.repeatedKeys]).toEqual([[], [{ path: ['metadata', 'name'], line: 12 }]]);
  });

  test('is read whatever its extension, if it is named', () => {
    expect(read({ 'a.txt': CLEAN }, ['a.txt']).manifests).toEqual(OBJECTS);
  });

  test('is read once when paths overlap', () => {
    expect(read({ 'a.yaml': CLEAN }, ['.', 'a.yaml', 'a.yaml'])).toMatchObject({ manifests: OBJECTS, failures: [] });
  });

  test.each([
    ['is empty', '', 'a.yaml: holds no manifest'],
    ['holds other YAML', 'replicas: 3\n', 'a.yaml: holds no manifest'],
    ['holds an empty List', 'apiVersion: v1\nkind: List\nitems: []\n', 'a.yaml: holds no manifest'],
    ['does not parse', 'a: 1\n b: 2\n', 'a.yaml:2: bad indentation of a mapping entry'],
    ['has an object without a kind', 'apiVersion: v1\nKind: Secret\nmetadata: {}\n', 'a.yaml:1: the object has no kind'],
    ['has an object without an apiVersion', 'kind: Secret\nmetadata: {}\n', 'a.yaml:1: the object has no apiVersion'],
  ])('is a failure if it %s, and the others are still read', (_, content, failure) => {
    expect(read({ 'a.yaml': content, 'b.yaml': CLEAN }, ['a.yaml', 'b.yaml'])).toMatchObject({ failures: [failure], manifests: OBJECTS });
  });

  test('is a failure if it is missing', () => {
    expect(read({}, ['a.yaml']).failures).toEqual(['a.yaml: no such file or directory']);
  });

  test('is refused above 64 MiB', () => {
    const { failures } = read({ 'a.yaml': '' }, ['.'], {}, folder => truncateSync(join(folder, 'a.yaml'), 64 * 2 ** 20 + 1));
    expect(failures).toEqual(['a.yaml: larger than the limit of 64 MiB; split it']);
  });

  test('may be an empty List where that is allowed, but not an empty file', () => {
    const files = { 'list.yaml': [{ ...LIST, items: [] }], 'empty.yaml': '' };
    expect(read(files, Object.keys(files), { allowEmpty: 'list' }).failures).toEqual(['empty.yaml: holds no manifest']);
  });
});

describe('a folder', () => {
  const TREE = { 'b/z.yml': [configMap('z')], 'b/y.JSON': JSON.stringify(configMap('y')), 'a.yaml': [configMap('a')], 'README.md': CLEAN };

  test('is read recursively, in order of name, without .git and node_modules', () => {
    expect(read({ ...TREE, '.git/x.yaml': CLEAN, 'node_modules/x/x.yaml': CLEAN }).files).toEqual(['a.yaml', 'b/y.JSON', 'b/z.yml']);
  });

  test.each<[ReadOptions['scope'], string[]]>([
    [undefined, ['a.yaml', 'b/y.JSON', 'b/z.yml']], ['folder', ['.', 'b', 'b']], ['all', ['', '', '']],
  ])('has the scopes of %s', (scope, scopes) => {
    expect(read(TREE, ['.'], { scope }).scopes).toEqual(scopes);
  });

  test.each(['b', 'b/', 'b/**', '**/b/*', './b', '*.{yml,JSON}'])('leaves out %s', glob => {
    expect(read(TREE, ['.'], { exclude: [glob] }).files).toEqual(['a.yaml']);
  });

  test('is a failure if nothing in it is a manifest', () => {
    expect(read({ 'values.yaml': 'a: 1' }).failures).toEqual(['.: holds no manifest']);
  });

  test('is a failure if every path is excluded', () => {
    expect(read(TREE, ['a.yaml'], { exclude: ['a.yaml'] }).failures).toEqual(['a.yaml: nothing is left to read']);
  });

  test('follows a link to a file, but none to a folder', () => {
    const input = read({ 'a.yaml': [configMap('a')] }, ['.'], {}, folder => {
      symlinkSync(join(folder, 'a.yaml'), join(folder, 'b.yaml'));
      symlinkSync(folder, join(folder, 'loop'));
    });
    expect(input).toMatchObject({ files: ['a.yaml', 'b.yaml'], skipped: [expect.stringMatching(/^loop: a link to a folder/)] });
  });
});

describe('a GitOps repository', () => {
  const PARTIAL = [scheduler({ logLevel: 'Debug' })];
  const REPOSITORY = {
    '.github/workflows/ci.yml': 'on: push\n',
    'base/scheduler.yaml': [scheduler()],
    'chart/Chart.yaml': 'apiVersion: v2\nname: shop\n',
    'chart/templates/web.yaml': '{{- if .Values.web }}\napiVersion: apps/v1\n{{- end }}\n',
    'overlay/json-patch.yaml': '- {op: remove, path: /spec}\n',
    'overlay/kustomization.yaml': 'patches: [{path: level.yaml}, {patch: inline}]\npatchesStrategicMerge: [../shared/old.yaml]\npatchesJson6902: [{path: json-patch.yaml}]\n',
    'overlay/level.yaml': PARTIAL,
    'shared/kustomization.yaml': 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
    'shared/old.yaml': PARTIAL,
  };

  test('gives its manifests, and skips the rest with a reason', () => {
    const patch = 'a kustomize patch; to check its result, use --kustomize or pipe in "kustomize build"';
    expect(read(REPOSITORY)).toMatchObject({
      files: ['base/scheduler.yaml'],
      failures: [],
      skipped: [
        '.github/workflows/ci.yml: not a manifest',
        'chart/Chart.yaml: not a manifest',
        'chart/templates/web.yaml: a Helm template; to check its result, pipe in "helm template"',
        `overlay/json-patch.yaml: ${patch}`,
        'overlay/kustomization.yaml: not a manifest',
        `overlay/level.yaml: ${patch}`,
        'shared/kustomization.yaml: not a manifest',
        `shared/old.yaml: ${patch}`,
      ],
    });
  });

  test('gives a patch that is named', () => {
    expect(read(REPOSITORY, ['overlay', 'overlay/level.yaml']).files).toEqual(['overlay/level.yaml']);
  });

  const OURS = 'apiVersion: operator.openshift.io/v1\nkind: KubeScheduler\n';

  test.each([
    ['an action as a value', 'a.yaml', `${OURS}spec: {{ .Values.spec }}\n`],
    ['branches', 'a.yaml', `${OURS}{{- if .A }}\nspec: {}\n{{- else }}\n  - a\n{{- end }}\n`],
    ['quotes within quotes', 'a.yaml', `${OURS}spec:\n  logLevel: "{{ include "level" . }}"\n`],
    ['Jinja', 'a.yaml', `${OURS}{% for a in b %}\nspec: {}\n{% endfor %}\n`],
    ['a variable that fills a line', 'a.yaml', `${OURS}spec:\n\${FIELDS}\n  logLevel: Debug\n`],
    ['a value that ytt computes', 'a.yaml', `${OURS}metadata:\n  name: #@ data.values.name\n`],
    ['a statement of ytt', 'a.yaml', `#@ if data.values.tuned:\n---\n${OURS}#@ end\n`],
    ['an overlay of ytt', 'a.yaml', `#@overlay/match by=overlay.all\n---\n${OURS}`],
    ['the extension of a template', 'a.yaml.j2', `${OURS}spec: {}\n`],
  ])('skips a template with %s', (_, file, text) => {
    expect(read({ [file]: text }, ['.'], { allowEmpty: 'unfinished' })).toMatchObject({
      files: [], failures: [], skipped: [`${file}: a template; to check it, pipe in what it renders`],
    });
  });

  test.each([
    ['a comment', '# {{ name }}\n'],
    ['a quoted string', 'note: "{{ name }}"\n'],
    ['a block of text', 'note: |\n  {{ if .A }}\n  a: {{ .B }}\n'],
  ])('fails on a broken manifest that has braces in %s', (_, text) => {
    expect(read({ 'a.yaml': `${OURS}${text}spec: a\n b: c\n` }).failures).toEqual([expect.stringMatching(/^a\.yaml:\d: bad indentation of a mapping entry$/)]);
  });

  test.each([
    ['a block of text', 'note: |\n  #@ load("@ytt:data", "data")\n  name: #@ data.values.name\n'],
    ['a quoted string', 'note: "a #@ b"\n'],
    ['a remark', '#@@@@\nspec: #@reviewers look here\n  logLevel: Debug\n'],
  ])('reads a manifest that has #@ in %s', (_, text) => {
    expect(read({ 'a.yaml': OURS + text }).files).toEqual(['a.yaml']);
  });

  test('fails on a template that is named', () => {
    expect(read({ 'a.yaml': `${OURS}spec: {{ .Values.spec }}\n` }, ['a.yaml']).failures).toEqual([expect.stringMatching(/^a\.yaml:3: .*if this is a template/)]);
  });

  test('does not take a file for ours because it mentions our group', () => {
    expect(read({ ...REPOSITORY, 'role.yaml': 'apiVersion: v1\nrules: [operator.openshift.io\n' }).failures).toEqual([]);
  });

  test('reads a plain manifest among the templates of a chart', () => {
    expect(read({ 'Chart.yaml': 'name: a', 'templates/a.yaml': PARTIAL, 'templates/b.yaml': [scheduler({ logLevel: '{{ .A }}' })] }).files).toEqual(['templates/a.yaml']);
  });

  test('knows a patch by a kustomization above the path', () => {
    const files = { 'kustomization.yaml': 'patches: [{path: sub/level.yaml}]', 'sub/level.yaml': PARTIAL, 'sub/a.yaml': PARTIAL };
    expect(read(files, ['sub']).files).toEqual(['sub/a.yaml']);
  });

  test('skips assertions, and takes the steps of a test and the inputs of a policy for partial', () => {
    const { files, documents } = read({
      'kuttl/00-install.yaml': PARTIAL,
      'kuttl/00-assert.yaml': PARTIAL,
      'kuttl/01-errors.yaml': PARTIAL,
      'numbered/00-install.yaml': PARTIAL,
      'saw/chainsaw-test.yaml': 'apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\nspec: {steps: [{try: [{assert: {file: ready.yaml}}]}]}',
      'saw/ready.yaml': PARTIAL,
      'z/generator.yaml': 'apiVersion: policy.open-cluster-management.io/v1\nkind: PolicyGenerator\npolicies: [{manifests: [{path: input}]}]',
      'z/input/a.yaml': PARTIAL,
      'ztp/my-source-crs/a.yaml': PARTIAL,
      'ztp/source-crs/checks/a.yaml': PARTIAL,
    });
    expect(files.map((file, index) => `${file}${documents[index].partial ? ' partial' : ''}`)).toEqual([
      'kuttl/00-install.yaml partial', 'numbered/00-install.yaml', 'saw/chainsaw-test.yaml', 'z/generator.yaml', 'z/input/a.yaml partial',
      'ztp/my-source-crs/a.yaml', 'ztp/source-crs/checks/a.yaml partial',
    ]);
  });

  test.each([
    ['z.yaml', 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\npatches: [{path: a.yaml}]'],
    ['z/Kustomization.YAML', 'patches: [{path: ../a.yaml}]'],
    ['z.yaml', 'apiVersion: builtin\nkind: PatchTransformer\npath: a.yaml'],
    ['z.yaml', 'apiVersion: policy.open-cluster-management.io/v1\nkind: PolicyGenerator\npolicies: [{manifests: [{path: a.yaml}]}]'],
    ['z.yaml', 'apiVersion: kuttl.dev/v1beta1\nkind: TestStep\nassert: [a.yaml]'],
    ['z.yaml', 'apiVersion: chainsaw.kyverno.io/v1alpha1\nkind: Test\nspec: {steps: [{try: [{assert: {file: a.yaml}}]}]}'],
  ])('knows a role that a later file gives: %s with %j', (name, text) => {
    const { files, documents } = read({ 'a.yaml': PARTIAL, 'b.yaml': PARTIAL, [name]: text });
    expect(files.filter((file, index) => file !== name && !documents[index].partial)).toEqual(['b.yaml']);
  });

  test('hands over each file in order, and tells which is the last of its cluster', () => {
    const parts: any[] = [];
    const layout = { excludes: () => false, clusterOf: (file: string) => new ClusterContext({ name: /(prod|dev)\.yaml$/.exec(file)?.[1] }) };
    const take = ({ documents, cluster, isLast }: Part) => parts.push([documents.length, cluster, isLast]);
    const files = { '1-prod.yaml': PARTIAL, '2-dev.yaml': PARTIAL, '3.yaml': PARTIAL, '4-prod.yaml': 'notes: none' };
    expect(read(files, ['.'], { layout, take })).toMatchObject({ documents: [], skipped: ['4-prod.yaml: not a manifest'], failures: [] });
    expect(parts).toEqual([[1, 'prod', false], [1, 'dev', true], [1, undefined, true], [0, 'prod', true]]);
  });

  test('passes over the lock of an editor and what a killed synth left, and names a dead link', () => {
    const input = read({ 'a.yaml': PARTIAL, '.staging-Ab12cD/a.yaml': PARTIAL }, ['.'], {}, folder => {
      for (const name of ['.#a.yaml', 'gone.yaml']) symlinkSync('nowhere', join(folder, name));
    });
    expect(input).toMatchObject({ files: ['a.yaml'], failures: [], skipped: ['gone.yaml: a link to a file that does not exist'] });
  });

  test('fails where an empty List hides the objects above it', () => {
    const files = { 'a.yaml': toYaml([LIST]) + toYaml([{ ...LIST, items: [] }]) };
    expect(read(files, ['.'], { allowEmpty: 'list' }).failures).toEqual([expect.stringContaining('put --- between the two')]);
  });

  test('fails on an object of a known kind that lacks half its type', () => {
    const { apiVersion, kind, ...rest } = scheduler();
    expect(read({ 'a.yaml': [{ apiVersion, ...rest }, { kind, ...rest }] }).failures).toEqual([
      'a.yaml:1: the object has no kind', 'a.yaml:7: the object has no apiVersion',
    ]);
  });

  test('says why a list gives no manifest', () => {
    expect(read({ 'bare.json': JSON.stringify([scheduler()]), 'empty.yaml': [{ ...LIST, items: [] }] }).skipped).toEqual([
      expect.stringMatching(/^bare\.json: a bare list of manifests/), 'empty.yaml: a List without items',
    ]);
  });
});

describeWithKubectl('the real kubectl', () => {
  test.each(FORMS)('reads the same objects from %s', (_, content) => {
    expect(readWithKubectl(content)).toEqual(OBJECTS);
  });
});
