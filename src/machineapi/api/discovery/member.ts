import { textOf, withoutNulls } from './values';
import { JsonMap, listAt, mapAt, stringAt } from '../../../manifest/json';
import { Manifest } from '../../../manifest/manifest';
import { HARDWARE } from '../hardware';
import { layoutOf } from '../machine-spec';
import { ProviderKind } from '../provider-kinds';

/** What is known before the machines are read. */
export interface Setting {
  readonly kind: ProviderKind;
  readonly infrastructureId?: string;
  /** The failure domains of the Infrastructure object. */
  readonly domains: readonly JsonMap[];
}

/** The machine that a MachineSet, a Machine or the control plane's set describes. */
export interface Member {
  readonly name: string;
  readonly labels: JsonMap;
  readonly nodeLabels: JsonMap;
  readonly isTainted: boolean;
  readonly value: JsonMap;
  readonly zone?: string;
  readonly isArm: boolean;
  readonly isAccelerated: boolean;
}

/** The objects that have a provider value, oldest first. */
export function membersOf(objects: readonly Manifest[], { kind, domains }: Setting): Member[] {
  const rank = (object: Manifest): string => `${stringAt(object, 'metadata', 'creationTimestamp') ?? '~'} ${stringAt(object, 'metadata', 'name')}`;
  const hardware = HARDWARE[kind.platform];
  return [...objects].sort((a, b) => rank(a) < rank(b) ? -1 : 1).flatMap(object => {
    const layout = layoutOf(object);
    const value = mapAt(object, ...layout.value);
    if (!value) return [];
    const type = (hardware && textOf(value, hardware.field)) ?? '';
    return {
      name: stringAt(object, 'metadata', 'name') ?? '',
      labels: mapAt(object, ...layout.labels) ?? {},
      nodeLabels: mapAt(object, ...layout.nodeLabels) ?? {},
      isTainted: listAt(object, ...layout.taints).length > 0,
      value: withoutNulls(value),
      zone: kind.zone ? textOf(value, ...kind.zone) : kind.discovery.zoneOf?.(value, domains),
      isArm: hardware?.arm.test(type) ?? false,
      isAccelerated: listAt(value, 'gpus').length > 0 || (hardware?.accelerated.test(type) ?? false),
    };
  });
}
