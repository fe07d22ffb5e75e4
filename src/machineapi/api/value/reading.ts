import { addProviderDefaults } from './defaults';
import { decodeValue } from './schema';
import { Json, JsonMap, at, cloneJson, isMap, mapAt } from '../../../manifest/json';
import { Decoded } from '../../../validation/go-json/decode';
import { Inventory } from '../../../validation/inventory';
import { Subject } from '../../../validation/rule';
import { CONTROL_PLANE_LAYOUT, FAILURE_DOMAINS, Layout, layoutOf, providerOf } from '../machine-spec';
import { ProviderKind } from '../provider-kinds';

/** The provider value of a Machine, MachineSet or ControlPlaneMachineSet, as the rules see it. */
export interface Reading {
  readonly subject: Subject;
  readonly layout: Layout;
  readonly isControlPlane: boolean;
  /** The value in the user's spelling. */
  readonly written?: Json;
  /** Undefined on a platform that has no schema here. */
  readonly provider?: ProviderKind;
  readonly decoded?: Decoded<JsonMap>;
  /** The value that the Machine webhook judges. Undefined if there is none that it can decode. */
  readonly judged?: JsonMap;
}

const noReadings = (): Map<Subject, Reading> => new Map();

/** A run keeps its readings, so that a value is decoded once for all rules. */
export function readingOf(subject: Subject, inventory: Inventory): Reading {
  const readings = inventory.once(noReadings);
  let reading = readings.get(subject);
  if (!reading) readings.set(subject, reading = read(subject, subject.cluster.platform));
  return reading;
}

/** The first failure domain of a control plane, which is the one that its webhook tries. */
export function firstFailureDomain({ object }: Subject, provider: ProviderKind): JsonMap | undefined {
  return mapAt(object, ...FAILURE_DOMAINS, provider.platform, 0);
}

function read(subject: Subject, platform: string | undefined): Reading {
  const layout = layoutOf(subject.object);
  const isControlPlane = layout === CONTROL_PLANE_LAYOUT;
  const written = at(subject.object, ...layout.value) ?? undefined;
  const provider = providerOf(subject.object, written, platform);
  const decoded = provider && isMap(written) ? decodeValue(provider, written, subject.cluster) : undefined;
  let judged = decoded?.mismatches.length === 0 ? decoded.value : undefined;
  if (provider && judged && isControlPlane) judged = trialValue(provider, judged, subject);
  return { subject, layout, isControlPlane, written, provider, decoded, judged };
}

/** A control plane's webhook creates a Machine in a dry run, so the defaults apply on update too, and are never stored. */
function trialValue(provider: ProviderKind, value: JsonMap, subject: Subject): JsonMap {
  const domain = firstFailureDomain(subject, provider);
  const supplied = domain && provider.failureDomains?.supplies?.(domain, value);
  const trial = { ...cloneJson(value), ...supplied };
  addProviderDefaults(provider, trial, subject.cluster);
  return trial;
}
