import { Crd, STRING, STRING_MAP, listOf, mapChildren, mapSchemas, oneOf, strings, struct } from './crd';
import { SchemaNode } from '../../src/validation/schema/node';

const NAMED = struct(strings('name'), ['name']);
const SELECTOR = struct({ matchLabels: STRING_MAP }, ['matchLabels']);
const TIME: SchemaNode = { type: 'string', format: 'date-time' };

/** What Crossplane 1.20 adds to every claim (crossplane/crossplane internal/xcrd). */
const CLAIM_SPEC: Record<string, SchemaNode> = {
  compositeDeletePolicy: { ...oneOf('Background', 'Foreground'), default: 'Background' },
  compositionRef: NAMED,
  compositionRevisionRef: NAMED,
  compositionRevisionSelector: SELECTOR,
  compositionSelector: SELECTOR,
  compositionUpdatePolicy: oneOf('Automatic', 'Manual'),
  publishConnectionDetailsTo: struct({
    name: STRING,
    configRef: { ...struct(strings('name')), default: { name: 'default' } },
    metadata: struct({ labels: STRING_MAP, annotations: STRING_MAP, type: STRING }),
  }, ['name']),
  resourceRef: struct(strings('apiVersion', 'kind', 'name'), ['apiVersion', 'kind', 'name']),
  writeConnectionSecretToRef: NAMED,
};

const CLAIM_STATUS: Record<string, SchemaNode> = {
  conditions: {
    ...listOf(struct(
      { ...strings('type', 'status', 'reason', 'message'), lastTransitionTime: TIME, observedGeneration: { type: 'integer', format: 'int64' } },
      ['lastTransitionTime', 'reason', 'status', 'type'],
    )),
    'x-kubernetes-list-type': 'map',
    'x-kubernetes-list-map-keys': ['type'],
  },
  connectionDetails: struct({ lastPublishedTime: TIME }),
};

/**
 * The CRD that a cluster serves for one of AppCat's files.
 *
 * Those files are only inputs: the installer (vshn/component-appcat component/xrds.libsonnet) takes their parameters and
 * status into a Crossplane XRD. It also limits `size.plan` to the cluster's own plans, which cannot be known here.
 */
export function claimCrdOf(upstream: Crd): Crd {
  const crd = mapSchemas(upstream, ({ properties: { spec, status } = {} }) => struct({
    ...strings('apiVersion', 'kind'),
    metadata: struct({ name: { type: 'string', maxLength: 63 } }),
    spec: struct({ parameters: servedForm(spec.properties!.parameters), ...CLAIM_SPEC }),
    status: struct({ ...status?.properties, ...CLAIM_STATUS }),
  }, ['spec']));
  for (const version of crd.spec.versions) version.subresources = { status: {} };
  return crd;
}

function servedForm(upstream: SchemaNode & { collabora?: unknown }, step?: string): SchemaNode {
  // This one field is the whole of another project's API, and would be nine tenths of the L1 classes.
  if (step === 'alertmanagerConfigTemplate') return { 'type': 'object', 'x-kubernetes-preserve-unknown-fields': true };
  // A misplaced default in Nextcloud's file, which is no schema keyword and has no effect.
  const { collabora, ...node } = upstream;
  return mapChildren(node, servedForm);
}
