import { Size } from 'cdk8s';
import { choice, chosen, defaulted, derived, derivedOnControlPlane, form, into, list, reference, size, text } from './fields';
import { Platform } from './platform';
import * as api from './powervs-props';
import { symbolic } from '../../convert/expression';
import { Json, at, stringAt } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';
import { POWERVS } from '../api/provider-kinds';

const machineapi = symbolic('machineapi', api);

const REFERENCE_FORMS = [['ID', 'id', 'fromId'], ['Name', 'name', 'fromName'], ['RegEx', 'regex', 'fromRegex']] as const;

const resource = reference(referenceFrom);
const loadBalancer = form<string>(name => ({ name, type: 'Application' }), found => stringAt(found, 'name'));

/** The field is an integer or a string, so a fraction must be a string. */
const processors = form<number>(
  amount => Number.isInteger(amount) ? amount : String(amount),
  found => Number.isFinite(parseQuantity(found)) ? parseQuantity(found) : undefined,
);

export const powerVs: Platform<api.PowerVsProviderProps> = {
  kind: POWERVS,
  factory: 'powerVs',
  fields: {
    serviceInstance: derived(resource, id => api.PowerVsReference.fromName(`${id}-power-iaas`)),
    image: derived(resource, id => api.PowerVsReference.fromName(`rhcos-${id}`)),
    network: derived(resource, id => api.PowerVsReference.fromRegex(`^DHCPSERVER.*${id}.*_Private$`)),
    keyPairName: derived(text, id => `${id}-key`),
    systemType: defaulted(text, 's922'),
    processorType: defaulted(choice(machineapi.PowerVsProcessorType), api.PowerVsProcessorType.SHARED),
    processors: chosen(processors, (given, defaults, { processorType }) => (
      defaults.or(given, processorType === api.PowerVsProcessorType.DEDICATED ? 1 : 0.5)
    )),
    memory: into('memoryGiB', defaulted(size('GiB'), Size.gibibytes(32))),
    loadBalancers: derivedOnControlPlane(list(loadBalancer), id => [`${id}-loadbalancer-int`, `${id}-loadbalancer`]),
  },
  // Dedicated processors come only whole.
  inherit: (known, { processorType, processors: amount }) => (
    processorType === api.PowerVsProcessorType.DEDICATED ? { processors: amount ?? Math.ceil(known.processors ?? 1) } : {}
  ),
};

function referenceFrom(found: Json | undefined): api.PowerVsReference | undefined {
  const way = REFERENCE_FORMS.find(([type]) => type === at(found, 'type'));
  const key = way && stringAt(found, way[1]);
  return way && key !== undefined ? machineapi.PowerVsReference[way[2]](key) : undefined;
}
