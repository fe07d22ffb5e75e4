// Users' schemas and policies against the real API server. MUTANT_SEED and MUTANT_COUNT explore further.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BYTE_MAPS, BYTE_RULES, FORMATS, INTS_AND_TEXTS, ONE_SIDED_RULES, RULES, TEXTS } from './expressions';
import { BUILT_INS, INT_OR_STRING, TEXT, WIDGET, WIDGETS, crdOf, judge, objectOf, policyOf, registryWith, rules, struct } from './fixtures';
import { mapChildren, mapSchemas } from '../../../projenrc/schemas/crd';
import { createRegistry } from '../../../src/catalog';
import { jsonEqual, leaves, mergePatch, withValueAt } from '../../../src/manifest/json';
import { additionsFrom } from '../../../src/tools/sources';
import { Registry } from '../../../src/validation/registry';
import { Reply, describeWithApiServer } from '../../support/api-server';
import { BIN } from '../../support/cli';
import { Mutator } from '../../support/mutants';

const SEED = Number(process.env.MUTANT_SEED ?? 1);
const COUNT = Number(process.env.MUTANT_COUNT ?? 400);
const TIMEOUT = 600_000;

const fieldsOf = (list: string[], schemaOf: (item: string) => any) => struct(Object.fromEntries(list.map((item, index) => [`f${index}`, schemaOf(item)])));
const FUNCTION = crdOf('Function', fieldsOf(RULES, rule => ({ ...TEXT, ...rules(rule) })));
const OPERAND = crdOf('Operand', fieldsOf(ONE_SIDED_RULES, rule => ({ ...INT_OR_STRING, ...rules(rule) })));
const BLOB = crdOf('Blob', fieldsOf(BYTE_RULES, rule => struct({ data: { ...TEXT, format: 'byte' } }, rules(rule))));
const FORMAT = crdOf('Format', fieldsOf(FORMATS, format => ({ type: 'string', format })));
const LENIENT = mapSchemas(WIDGET, function lenient(node): any {
  const kept = Object.entries(node).filter(([keyword]) => !/^(enum|pattern|required|format|min|max|exclusive|multiple|...Of|not|x-kubernetes-(list|valid))/.test(keyword));
  return mapChildren(Object.fromEntries(kept), lenient);
});

const ofPods = { variables: [{ name: 'pod', expression: 'object.kind == "Pod" ? object.spec : object.spec.template.spec' }] };
const PODS = 'pods deployments daemonsets statefulsets jobs';
const warn = { validationActions: ['Warn'] };
const LIMITS = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'limits', namespace: 'default', labels: { limits: 'yes' } }, data: { replicas: '5' } };
const byLimits = { paramKind: { apiVersion: 'v1', kind: 'ConfigMap' }, validations: ['object.spec.replicas <= int(params.data.replicas)'] };
const NAMESPACES = [
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default' } },
  { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'prod', labels: { tier: 'prod' } } },
];

/** The bindings warn, because the server names every policy that warns, but only the first that denies. */
const POLICIES = Object.entries<[string, any, any?]>({
  'limits': [PODS, { ...ofPods, validations: ['variables.pod.containers.all(c, has(c.resources.limits) && quantity(c.resources.limits.cpu).isLessThan(quantity("2")))'] }],
  'pull': [PODS, { ...ofPods, validations: ['variables.pod.containers.all(c, c.imagePullPolicy == "IfNotPresent")'] }],
  'host': [PODS, { ...ofPods, validations: ['!has(variables.pod.hostNetwork) && !has(variables.pod.securityContext.runAsUser)'] }],
  'host-port': [PODS, { ...ofPods, validations: ['!variables.pod.containers[0].?ports[0].hostPort.hasValue()'] }],
  'root': [PODS, { ...ofPods, validations: ['variables.pod.containers[0].securityContext.runAsNonRoot == true'] }],
  'lenient': [PODS, { ...ofPods, failurePolicy: 'Ignore', validations: ['variables.pod.containers[0].securityContext.runAsNonRoot == true'] }],
  'named-param': ['deployments statefulsets widgets', byLimits, { paramRef: { name: 'limits', namespace: 'default', parameterNotFoundAction: 'Deny' } }],
  'selected-param': ['statefulsets', byLimits, { paramRef: { selector: { matchLabels: { limits: 'yes' } }, namespace: 'default', parameterNotFoundAction: 'Deny' } }],
  'service': ['services', { validations: ['object.spec.type == "ClusterIP" && object.spec.ports.all(p, p.protocol == "TCP" && type(p.targetPort) == int)'] }],
  'secret': ['secrets', { validations: ['object.type == "Opaque" && size(object.data) == 3'] }],
  'prod': ['*', { validations: ['request.namespace == "prod" && namespaceObject.metadata.labels.tier != "prod"'] }, { matchResources: { namespaceSelector: { matchLabels: { tier: 'prod' } }, objectSelector: { matchLabels: { app: 'shop' } } } }],
  'conditional': ['*', {
    matchConstraints: { excludeResourceRules: [{ apiGroups: ['apps'], apiVersions: ['v1'], operations: ['*'], resources: ['daemonsets'] }] },
    matchConditions: [{ name: 'apps', expression: 'request.resource.group == "apps" && request.operation == "CREATE"' }],
    validations: ['oldObject == null && object.metadata.?labels[?"app"] != optional.of("shop")'],
  }],
  'defaults': ['widgets', { validations: ['object.spec.mode == "Safe"'] }],
}).flatMap(([name, [resources, spec, binding]]) => policyOf(name, resources, {
  ...spec,
  validations: spec.validations.map((expression: string) => ({ expression, message: 'no' })),
}, { ...binding, ...warn }));

const ODD_VALUES = [undefined, undefined, null, '', 'abc', 'Always', 'a:latest', '5', '2Gi', 0, 3, 9, 1.5, 2 ** 31, true, false, [], {}, [null], { typo: 1 }];

/** A copy with one value changed or removed. */
function mutated(object: any, mutator: Mutator): any {
  const path = mutator.pick([...leaves(object)].map(([leaf]) => leaf).filter(leaf => !/^(apiVersion|kind|metadata,(name|namespace))$/.test(leaf.join())));
  const depth = mutator.pick([0, 0, 0, 1]);
  if (!path) return object;
  return JSON.parse(JSON.stringify(withValueAt(object, path.length > 2 ? path.slice(0, path.length - depth) : path, mutator.pick(ODD_VALUES))));
}

async function until(holds: () => Promise<boolean>): Promise<void> {
  while (!await holds()) await sleep(200);
}

describeWithApiServer("users' schemas and the API server", server => {
  const registry = registryWith([FUNCTION, OPERAND, BLOB, FORMAT, WIDGET]);
  const folder = mkdtempSync(join(tmpdir(), 'cdk8s-platform-'));
  const stored: any[] = [];
  let saved: Registry;

  /** How our verdict differs from the server's, or the spec from what the server would store. */
  function differencesOf(reply: Reply, judged: ReturnType<typeof judge>, sent: any): string[] {
    const { errors, notices, subject } = judged;
    const isSame = reply.ok ? errors.length === 0 && jsonEqual(reply.body.spec, subject.object.spec) : errors.length > 0;
    if (isSame && notices.length === 0) return [];
    return [`server: ${reply.body.message ?? JSON.stringify(reply.body.spec)}\nours: ${JSON.stringify([errors, notices])}\nsent: ${JSON.stringify(sent)}`];
  }

  beforeAll(async () => {
    await server.install([FUNCTION, OPERAND, BLOB, FORMAT, LENIENT]);
    const mutator = new Mutator(SEED);
    const candidates = Array.from({ length: COUNT / 5 }, () => mutator.mutate(mutator.pick(WIDGETS), WIDGET));
    const replies = await Promise.all([...WIDGETS, ...candidates].map(async (widget, index) => {
      const named = { ...widget, metadata: { name: `stored-${index}`, namespace: 'default' } };
      return (await server.dryRun(named)).ok ? server.create(named) : [];
    }));
    stored.push(...replies.flat());

    const path = `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${WIDGET.metadata.name}`;
    expect((await server.request('PATCH', path, { spec: WIDGET.spec })).body.message).toBeUndefined();
    await until(async () => !(await server.dryRun(objectOf('Widget', { limit: 0 }))).ok);
    await until(async () => JSON.stringify((await server.request('GET', `/openapi/v3/apis/${WIDGETS[0].apiVersion}`)).body).includes('Fast is final'));

    for (const file of ['apis_gone.example.org_v1.openapi.json', 'mine.json']) writeFileSync(join(folder, file), '{}');
    execFileSync(process.execPath, [BIN, 'discover', '--strict', '--save-schemas', folder], { env: { ...process.env, ...server.env }, stdio: 'pipe' });
    saved = createRegistry().with(additionsFrom({ schemas: [folder] }));
  }, TIMEOUT);

  afterAll(() => rmSync(folder, { recursive: true }));

  test.each<[string, string[], unknown[]]>([
    ['Function', RULES, TEXTS], ['Operand', ONE_SIDED_RULES, INTS_AND_TEXTS], ['Blob', BYTE_RULES, BYTE_MAPS], ['Format', FORMATS, TEXTS],
  ])('agree on each %s for each value', async (kind, items, values) => {
    const differences: string[] = [];
    const refusals = items.map(() => 0);
    for (const value of values) {
      const object = objectOf(kind, Object.fromEntries(items.map((_, index) => [`f${index}`, value])));
      const refused = (await server.dryRun(object)).body.details?.causes.map(({ field }: any) => field) ?? [];
      const { errors, notices } = judge(registry, object);
      differences.push(...notices);
      items.forEach((item, index) => {
        const isRefused = refused.includes(`spec.f${index}`);
        if (isRefused) refusals[index]++;
        if (isRefused !== errors.some(({ path }) => path === `spec.f${index}`)) differences.push(`${item} on ${JSON.stringify(value)}: the server says ${!isRefused}`);
      });
    }
    expect(differences).toEqual([]);
    expect(items.filter((_, index) => refusals[index] % values.length === 0)).toEqual(kind === 'Format' ? ['k8s-short-name', 'k8s-long-name', 'password', 'unheard-of'] : []);
  }, TIMEOUT);

  test('agree on creates, by the CRD and by its saved OpenAPI document', async () => {
    const mutator = new Mutator(SEED);
    const differences: string[] = [];
    let accepted = 0;
    for (let index = 0; index < COUNT; index++) {
      const mutant = mutator.mutate(mutator.pick(WIDGETS), WIDGET);
      const reply = await server.dryRun(mutant);
      if (reply.ok) accepted++;
      differences.push(...differencesOf(reply, judge(registry, mutant), mutant));
      // The document does not say which field the scale subresource reads.
      if (!reply.body.message?.includes('.spec.replicas: Invalid')) differences.push(...differencesOf(reply, judge(saved, mutant), mutant));
    }
    expect(differences.slice(0, 10)).toEqual([]);
    expect(Math.min(accepted, COUNT - accepted)).toBeGreaterThan(COUNT / 5);
  }, TIMEOUT);

  test('agree on updates, also of objects that were stored before the schema forbade them', async () => {
    const mutator = new Mutator(SEED);
    const differences: string[] = [];
    const counts = { ratcheted: 0, transitions: 0 };
    for (let index = 0; index < COUNT; index++) {
      const previous = stored[index % stored.length];
      const { apiVersion, kind, metadata: { name, namespace }, spec } = previous;
      const base = { apiVersion, kind, metadata: { name, namespace }, spec };
      const mutant = { ...(index % 2 === 0 ? mutator.mutate(base, WIDGET) : mutated(base, mutator)), metadata: base.metadata };
      if (jsonEqual(mergePatch(previous, mutant), previous)) continue;
      const reply = await server.request('PATCH', `${await server.pathOf(previous)}?fieldValidation=Strict&dryRun=All`, mutant);
      const judged = judge(registry, mutant, previous);
      if (!judged.subject.unchanged) differences.push(...differencesOf(reply, judged, [spec, mutant.spec]));
      if (reply.ok && judge(registry, reply.body).errors.length > 0) counts.ratcheted++;
      if (judged.errors.some(({ hint }) => hint.includes('oldSelf'))) counts.transitions++;
    }
    expect(differences.slice(0, 10)).toEqual([]);
    expect(Math.min(counts.ratcheted, counts.transitions)).toBeGreaterThan(COUNT / 100);
  }, TIMEOUT);

  test('discover replaces the files that it saved before, and no others', () => {
    const files = ['apis_apps_v1.openapi.json', 'apis_gone.example.org_v1.openapi.json', 'mine.json'];
    expect(files.map(file => existsSync(join(folder, file)))).toEqual([true, false, true]);
  });

  test('the saved schemas catch a misspelt field, a status that cannot be decoded and a version that is gone, and show no Secret', () => {
    const [deployment] = BUILT_INS;
    const messagesOf = (manifest: any) => judge(saved, manifest).errors.map(({ message, hint }) => `${message}; ${hint}`);
    expect(messagesOf(mergePatch(deployment, { spec: { replica: 3 } }))).toEqual(['unknown field "replica"; did you mean "replicas"?']);
    expect(messagesOf({ ...deployment, apiVersion: 'apps/v1beta2' })).toEqual(['Deployment has no version "v1beta2"; use apps/v1']);
    expect(messagesOf({ ...deployment, status: { replicas: '3' } })).toEqual(['must be a whole number, got "3"; remove the quotes: 3']);
    const secret = messagesOf({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'a' }, data: { a: 'hunter2' }, stringData: { b: 2222 } });
    expect([secret.length, /hunter2|2222/.test(secret.join())]).toEqual([2, false]);
  });

  test('a built-in object that the server takes draws no finding, and one that it cannot decode draws an error', async () => {
    const mutator = new Mutator(SEED);
    const differences: string[] = [];
    const objects = BUILT_INS.map(object => object === WIDGET ? mergePatch(WIDGET, { metadata: { name: 'a.b.c' }, spec: { group: 'b.c', names: { plural: 'a' } } }) : object);
    expect(await server.refusals(objects)).toEqual([]);
    let undecodable = 0;
    for (const object of [...objects, ...Array.from({ length: COUNT }, () => mutated(mutator.pick(objects.slice(0, -1)), mutator))]) {
      const [reply, { findings, subject }] = [await server.dryRun(object), judge(saved, object)];
      const isUndecodable = reply.status === 400;
      if (isUndecodable) undecodable++;
      if (!subject.schema || (reply.ok && findings.length > 0) || (isUndecodable && findings.length === 0)) {
        differences.push(`${object.kind}: server: ${reply.body.message}; ours: ${JSON.stringify(findings)}`);
      }
    }
    expect(differences.slice(0, 10)).toEqual([]);
    expect(undecodable).toBeGreaterThan(COUNT / 5);
  }, TIMEOUT);

  test('agree on which policies an object breaks, with and without the saved schemas', async () => {
    await server.createAll([NAMESPACES[1], LIMITS, ...POLICIES, ...policyOf('last', 'serviceaccounts', { validations: ['object.metadata.name != "probe"'] })]);
    await until(async () => !(await server.dryRun({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'probe' } })).ok);
    const { policies, schemas } = registryWith([WIDGET], [...POLICIES, LIMITS, ...NAMESPACES]).additions;
    const registries = [createRegistry().with({ policies, schemas }), createRegistry().with({ ...saved.additions, policies })];
    const asRoot = withValueAt(BUILT_INS[5], ['spec', 'containers', 0, 'securityContext', 'runAsNonRoot'], false);
    const onHost = mergePatch(BUILT_INS[5], { spec: { hostNetwork: true } });
    const objects = [...BUILT_INS.slice(0, 9), asRoot, onHost, { ...BUILT_INS[8], type: 'example.org/key' }, ...WIDGETS.slice(0, 2)];
    const mutator = new Mutator(SEED);
    const differences: string[] = [];
    const broken = new Set<string>();
    for (let index = 0; index < COUNT; index++) {
      const object: any = mutated(mutator.pick(objects), mutator);
      object.metadata = { ...object.metadata, name: 'subject', namespace: mutator.pick(['default', 'prod']) };
      const { ok, warnings } = await server.dryRun(object);
      if (!ok) continue;
      const theirs = [...new Set([...warnings.join().matchAll(/ValidatingAdmissionPolicy '([^']+)'/g)].map(([, name]) => `policy/${name}`))].sort();
      theirs.forEach(rule => broken.add(rule));
      for (const { findings, notices } of registries.map(candidate => judge(candidate, object))) {
        const ours = [...findings.map(({ rule }) => rule).sort(), ...notices];
        if (ours.join() !== theirs.join()) differences.push(`server: ${theirs}; ours: ${ours}; sent: ${JSON.stringify(object)}`);
      }
    }
    expect(differences.slice(0, 5)).toEqual([]);
    expect(broken).toEqual(new Set(POLICIES.map(({ metadata }) => `policy/${metadata.name}`)));
  }, TIMEOUT);
});
