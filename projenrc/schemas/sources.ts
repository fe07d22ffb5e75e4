import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { loadAll } from 'js-yaml';
import { Crd } from './crd';

/** The upstream releases that the schemas follow. To move to a new one, change its `ref` and run `npx projen schemas`. */
export const PINS = {
  gardener: { repository: 'gardener/gardener', ref: 'v1.149.3' },
  // These two have a moving branch for each release and no tags, so they are pinned by commit. Both are on release-4.22.
  openshift: { repository: 'openshift/api', ref: '9fda5179a7f76209e548ccc46d16767ed1e0bddb' },
  autoscaler: { repository: 'openshift/cluster-autoscaler-operator', ref: '260ea1b5967f47768a0727e8c84d451dc9de5ced' },
  appcat: { repository: 'vshn/appcat', ref: 'v4.187.0' },
  servicebinding: { repository: 'servicebinding/runtime', ref: 'v1.1.0' },
};

/** One upstream file that holds one CRD. */
export interface Source {
  readonly family: string;
  readonly pin: keyof typeof PINS;
  readonly path: string;
  /** A folder of copies need not hold the file, so it is read from a clone. */
  readonly fromClone?: boolean;
}

function sources(family: string, pin: Source['pin'], folder: string, files: string[]): Source[] {
  return files.map(file => ({ family, pin, path: `${folder}/${file}` }));
}

export const SOURCES: readonly Source[] = [
  ...sources('gardener', 'gardener', 'example/operator', ['10-crd-operator.gardener.cloud_extensions.yaml']),
  ...sources('openshift', 'openshift', 'operator/v1/zz_generated.crd-manifests', [
    '0000_12_etcd_01_etcds-Default.crd.yaml',
    '0000_20_kube-apiserver_01_kubeapiservers.crd.yaml',
    '0000_25_kube-controller-manager_01_kubecontrollermanagers.crd.yaml',
    '0000_25_kube-scheduler_01_kubeschedulers.crd.yaml',
  ]),
  ...sources('machineapi', 'openshift', 'machine/v1beta1/zz_generated.crd-manifests', [
    '0000_10_machine-api_01_machines-Default.crd.yaml',
    '0000_10_machine-api_01_machinesets-Default.crd.yaml',
    '0000_10_machine-api_01_machinehealthchecks.crd.yaml',
  ]),
  ...sources('machineapi', 'openshift', 'machine/v1/zz_generated.crd-manifests', [
    '0000_10_control-plane-machine-set_01_controlplanemachinesets-Default.crd.yaml',
  ]),
  ...sources('machineapi', 'autoscaler', 'install', ['01_clusterautoscaler.crd.yaml', '02_machineautoscaler.crd.yaml']),
  ...[
    ...sources('openshift', 'openshift', 'config/v1/zz_generated.crd-manifests', ['0000_10_config-operator_01_apiservers-Default.crd.yaml']),
    ...sources('machineconfig', 'openshift', 'machineconfiguration/v1/zz_generated.crd-manifests', [
      '0000_80_machine-config_01_containerruntimeconfigs-Default.crd.yaml',
      '0000_80_machine-config_01_kubeletconfigs.crd.yaml',
      '0000_80_machine-config_01_machineconfigpools-Default.crd.yaml',
      '0000_80_machine-config_01_machineconfigs.crd.yaml',
    ]),
  ].map(source => ({ ...source, fromClone: true })),
  ...sources('appcat', 'appcat', 'crds', [
    'appcat.vshn.io_objectbuckets.yaml',
    'vshn.appcat.vshn.io_vshnforgejoes.yaml',
    'vshn.appcat.vshn.io_vshnkeycloaks.yaml',
    'vshn.appcat.vshn.io_vshnmariadbs.yaml',
    'vshn.appcat.vshn.io_vshnminios.yaml',
    'vshn.appcat.vshn.io_vshnnextclouds.yaml',
    'vshn.appcat.vshn.io_vshnpostgresqls.yaml',
    'vshn.appcat.vshn.io_vshnredis.yaml',
  ]),
  ...sources('servicebinding', 'servicebinding', 'config/crd/bases', [
    'servicebinding.io_servicebindings.yaml',
    'servicebinding.io_clusterworkloadresourcemappings.yaml',
  ]),
];

/** Reads a CRD from a folder of copies, in which it lies at `FAMILY/upstream/FILE`. */
export function readSource({ family, path }: Source, upstreamDir: string): Crd {
  const file = join(upstreamDir, family, 'upstream', basename(path));
  return parseCrd(readFileSync(file, 'utf8'), file);
}

export async function downloadSource({ pin, path }: Source): Promise<Crd> {
  const url = `https://raw.githubusercontent.com/${PINS[pin].repository}/${PINS[pin].ref}/${path}`;
  const response = await fetch(url).catch(cause => {
    throw new Error(`cannot reach ${url}; to work offline, set UPSTREAM_DIR (docs/schemas.md)`, { cause });
  });
  if (!response.ok) throw new Error(`${url} answered ${response.status}; check the ref and the path in projenrc/schemas/sources.ts`);
  return parseCrd(await response.text(), url);
}

export function parseCrd(text: string, origin: string): Crd {
  const crds = (loadAll(text) as (Crd | null)[]).filter(document => document?.kind === 'CustomResourceDefinition');
  if (crds.length !== 1) throw new Error(`${origin} holds ${crds.length} CRDs instead of one`);
  return crds[0]!;
}
