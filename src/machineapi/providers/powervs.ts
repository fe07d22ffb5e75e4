import { Platform } from './platform';
import { PowerVsProcessorType, PowerVsProviderProps, PowerVsReference } from './powervs-props';
import { toJson_PowervsProviderSpec } from '../../../imports/providers';
import { l1Body } from '../../core/l1-body';
import { toWholeUnits } from '../../core/units';
import { POWERVS } from '../api/provider-kinds';

export const powerVs: Platform<PowerVsProviderProps> = {
  kind: POWERVS,
  fields(props, site, defaults) {
    const processors = defaults.or(props.processors, props.processorType === PowerVsProcessorType.DEDICATED ? 1 : 0.5);
    const loadBalancers = site.controlPlane
      ? defaults.derived('loadBalancers', props.loadBalancers, id => [`${id}-loadbalancer-int`, `${id}-loadbalancer`])
      : defaults.or(props.loadBalancers, undefined);
    return l1Body(toJson_PowervsProviderSpec, {
      serviceInstance: defaults.derived('serviceInstance', props.serviceInstance, id => PowerVsReference.fromName(`${id}-power-iaas`))?._fields,
      image: defaults.derived('image', props.image, id => PowerVsReference.fromName(`rhcos-${id}`))?._fields,
      network: defaults.derived('network', props.network, id => PowerVsReference.fromRegex(`^DHCPSERVER.*${id}.*_Private$`))?._fields,
      keyPairName: defaults.derived('keyPairName', props.keyPairName, id => `${id}-key`),
      systemType: defaults.or(props.systemType, 's922'),
      processorType: defaults.or(props.processorType, PowerVsProcessorType.SHARED),
      // The field is an integer or a string, so a fraction must be a string.
      processors: processors === undefined ? undefined : { value: Number.isInteger(processors) ? processors : String(processors) },
      memoryGiB: defaults.or(props.memory && toWholeUnits(props.memory, 'GiB', 'memory'), 32),
      loadBalancers: loadBalancers?.map(name => ({ name, type: 'Application' })),
      userDataSecret: defaults.userDataSecret,
      credentialsSecret: defaults.credentialsSecret,
    });
  },
};
