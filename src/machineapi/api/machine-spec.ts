import { CONTROL_PLANE_MACHINE_TYPE } from './keys';
import { CONTROL_PLANE_MACHINE_SET, MACHINE, MACHINE_SET } from './kinds';
import { PROVIDER_KINDS, ProviderKind } from './provider-kinds';
import { fieldOf } from './value/spelling';
import { FieldPath } from '../../manifest/field-path';
import { Json, at, listAt, mapAt, stringAt } from '../../manifest/json';
import { Manifest } from '../../manifest/manifest';

/** The kinds that describe a machine. */
export const MACHINE_KINDS = [MACHINE, MACHINE_SET, CONTROL_PLANE_MACHINE_SET];

/** The kinds that get the Machine webhook's defaults and warnings. A control plane's webhook passes on only its refusals. */
export const MACHINE_AND_SET = [MACHINE, MACHINE_SET];

/** Where an object keeps the parts of the machine that it describes. */
export interface Layout {
  /** What holds the machine's `metadata` and `spec`. Empty for a Machine, which is its own template. */
  readonly template: FieldPath;
  readonly labels: FieldPath;
  readonly spec: FieldPath;
  readonly nodeLabels: FieldPath;
  readonly taints: FieldPath;
  readonly value: FieldPath;
}

export const MACHINE_LAYOUT = layoutAt();
export const MACHINE_SET_LAYOUT = layoutAt('spec', 'template');
export const CONTROL_PLANE_LAYOUT = layoutAt('spec', 'template', CONTROL_PLANE_MACHINE_TYPE);

export const FAILURE_DOMAINS: FieldPath = [...CONTROL_PLANE_LAYOUT.template, 'failureDomains'];
export const SELECTOR: FieldPath = ['spec', 'selector'];
export const REPLICAS: FieldPath = ['spec', 'replicas'];
export const HOOK_LISTS = ['preDrain', 'preTerminate'];

/** @param object of one of `MACHINE_KINDS` */
export function layoutOf({ kind }: Manifest): Layout {
  if (kind === MACHINE_SET.kind) return MACHINE_SET_LAYOUT;
  return kind === MACHINE.kind ? MACHINE_LAYOUT : CONTROL_PLANE_LAYOUT;
}

/**
 * The provider whose checks apply to an object, if any.
 *
 * The webhook goes by the cluster's platform. Without that, the failure domains or the value's `kind` tell which it is meant for.
 */
export function providerOf(object: Manifest, value: Json | undefined, platform: string | undefined): ProviderKind | undefined {
  const name = platform ?? stringAt(object, ...FAILURE_DOMAINS, 'platform')?.toLowerCase();
  if (name) return PROVIDER_KINDS.find(provider => provider.platform === name);
  const kind = fieldOf(value, 'kind');
  return PROVIDER_KINDS.find(provider => provider.kind === kind);
}

export function isEmptySelector(object: Manifest): boolean {
  const selector = at(object, ...SELECTOR);
  return Object.keys(mapAt(selector, 'matchLabels') ?? {}).length === 0 && listAt(selector, 'matchExpressions').length === 0;
}

function layoutAt(...template: FieldPath): Layout {
  const spec = [...template, 'spec'];
  return {
    template,
    labels: [...template, 'metadata', 'labels'],
    spec,
    nodeLabels: [...spec, 'metadata', 'labels'],
    taints: [...spec, 'taints'],
    value: [...spec, 'providerSpec', 'value'],
  };
}
