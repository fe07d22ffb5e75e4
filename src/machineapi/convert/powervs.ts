import { ProviderContext, ReadProvider, defaultedString, machineapi } from './reading';
import { enumMember, optional } from '../../convert/expression';
import { listFrom, sizeFromCount } from '../../convert/values';
import { Json, JsonMap, at, stringAt } from '../../manifest/json';
import { parseQuantity } from '../../manifest/quantity';
import { PowerVsReference } from '../providers/powervs-props';

const REFERENCE_FORMS = [['ID', 'id', 'fromId'], ['Name', 'name', 'fromName'], ['RegEx', 'regex', 'fromRegex']] as const;

export function powerVsFrom(value: JsonMap, { common }: ProviderContext): ReadProvider {
  const processors = parseQuantity(value.processors);
  const provider = machineapi.Provider.powerVs({
    ...common,
    serviceInstance: optional(referenceFrom(value.serviceInstance)),
    image: optional(referenceFrom(value.image)),
    network: optional(referenceFrom(value.network)),
    keyPairName: defaultedString(value, 'keyPairName'),
    systemType: defaultedString(value, 'systemType'),
    processorType: optional(enumMember(machineapi.PowerVsProcessorType, value.processorType)),
    processors: Number.isFinite(processors) ? optional(processors) : undefined,
    memory: optional(sizeFromCount(value.memoryGiB, 'GiB')),
    loadBalancers: optional(listFrom(value.loadBalancers, balancer => stringAt(balancer, 'name')) ?? []),
  });
  return { provider };
}

function referenceFrom(reference: Json | undefined): PowerVsReference | undefined {
  const form = REFERENCE_FORMS.find(([type]) => type === at(reference, 'type'));
  const key = form && stringAt(reference, form[1]);
  return form && key !== undefined ? machineapi.PowerVsReference[form[2]](key) : undefined;
}
