import { load } from 'js-yaml';
import { mapChildren } from './crd';
import { cloneOf, refOf } from './release-sources';
import { releasesOf } from './releases';
import { OPENSHIFT } from '../../src/manifest/cluster';
import { SchemaNode } from '../../src/validation/schema/node';

/** The provider fields that the Machine webhook refuses while a feature gate is off, as `platform.path`. It reads no other gate. */
const GATES: Record<string, string | undefined> = {
  'vsphere.dataDisks': 'VSphereMultiDisk',
  'vsphere.workspace.vmGroup': 'VSphereHostVMGroupZonal',
};

/** Moves the first release of each gated field to the first one whose Default feature set has the gate on. */
export function withGates(node: SchemaNode, path: string): SchemaNode {
  const gate = GATES[path];
  if (!gate) return mapChildren(node, (child, step) => withGates(child, `${path}.${step}`));
  const since = releasesOf(OPENSHIFT).find(release => enabledGatesIn(release).includes(gate));
  if (!since) throw new Error(`no supported release enables ${gate}`);
  return since === node['x-since'] ? node : { ...node, 'x-since': since, 'x-gated-since': node['x-since'] };
}

function enabledGatesIn(release: string): string[] {
  const [clone, ref] = [cloneOf('openshift'), refOf('openshift', release)];
  const file = clone.list(ref, 'payload-manifests/featuregates').find(name => name.endsWith('-SelfManagedHA-Default.yaml'));
  if (!file) throw new Error(`${ref} of ${clone.repository} does not list the gates of the Default feature set`);
  const { status } = load(clone.read(ref, file)) as { status: { featureGates: { enabled: { name: string }[] }[] } };
  return status.featureGates[0].enabled.map(({ name }) => name);
}
