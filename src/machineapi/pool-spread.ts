// On vSphere, on PowerVS and with a raw provider, a zone does not place a machine. Only the pool knows that its sets were meant to lie apart.
import { IConstruct } from 'constructs';
import { omit } from './api/discovery/values';
import { MACHINE_SET_LAYOUT } from './api/machine-spec';
import { forCluster } from './joining';
import type { MachineSet } from './machine-set';
import { editionOf } from '../core/edition';
import { Json, at, jsonEqual } from '../manifest/json';
import { addNotice } from '../synth/notices';

/** Refuses a pool that puts the machines of two zones in one place. Those machines do run, so in edition 1 it is only a notice. */
export function checkSpread(pool: IConstruct, sets: ReadonlyMap<string | undefined, MachineSet>): void {
  const problemsOf = (valueOf: (set: MachineSet) => Json | undefined): string[] => {
    // The default template is named after the zone, and places nothing.
    const places = [...sets].map(([zone, set]) => ({ zone, value: omit(valueOf(set), 'template') }));
    const twins = places.map(({ value }) => places.filter(other => jsonEqual(other.value, value))).find(group => group.length > 1);
    const zones = twins?.map(({ zone }) => zone).join(', ');
    return twins ? [`the zones ${zones} have the same provider value, so their machines run in one place; give each its location in "zoneOverrides"`] : [];
  };
  const asMade = (): string[] => problemsOf(set => set._providerValue() as Json);
  if (asMade().length === 0) return;
  if (editionOf(pool) < 2) {
    forCluster(pool, () => asMade().forEach(problem => addNotice(pool, 'machineapi/zones-in-one-place', `${problem}, which edition 2 demands`)));
  } else {
    // A patch may yet place a set.
    pool.node.addValidation({ validate: () => problemsOf(set => at(set.apiObject.toJson(), ...MACHINE_SET_LAYOUT.value)) });
  }
}
