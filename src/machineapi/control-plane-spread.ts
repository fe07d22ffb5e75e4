import { AWS } from './api/provider-kinds';
import { FailureDomain, OpenStackFailureDomain } from './failure-domain';
import { Provider } from './provider';
import { installerSubnet } from './providers/aws';
import { AwsReference } from './providers/aws-props';
import { Defaults } from './providers/platform';
import { ControlPlaneMachineSetSpecTemplateMachinesV1Beta1MachineOpenshiftIoFailureDomains as L1Domains } from '../../imports/machine.openshift.io';
import { Loose, section } from '../core/l1-body';

/** What a failure domain states, by the name of its list in the manifest. */
export type Placement =
  | { readonly list: 'aws'; readonly zone: string; readonly subnet?: AwsReference }
  | { readonly list: 'azure'; readonly zone: string; readonly subnet?: string }
  | { readonly list: 'gcp' | 'vsphere' | 'nutanix'; readonly zone: string }
  | { readonly list: 'openstack'; readonly zone?: undefined; readonly domain: OpenStackFailureDomain };

type Domains = Loose<L1Domains>;
type AwsSubnet = NonNullable<Domains['aws']>[number]['subnet'];

const PLATFORM_TYPES = { aws: 'AWS', azure: 'Azure', gcp: 'GCP', vsphere: 'VSphere', nutanix: 'Nutanix', openstack: 'OpenStack' } as const;

/** Where the control plane's machines go, from whichever of the two props says so. */
export function placementsOf(provider: Provider, zones: string[] | undefined, domains: FailureDomain[] | undefined): Placement[] {
  if (zones && domains) throw new Error('"zones" is short for "failureDomains"; keep one');
  const kind = provider._kind;
  if (zones) {
    const list = kind?.platform;
    if (list === undefined || !(list in PLATFORM_TYPES)) {
      throw new Error(`"zones" does not work with the ${kind?.title ?? 'raw'} provider; leave it out, or use "failureDomains" if the platform has them`);
    }
    return zones.map(zone => ({ list, zone }) as Placement);
  }

  const placements = domains?.map(domain => domain._placement) ?? [];
  const foreign = kind && placements.find(({ list }) => list !== kind.platform);
  if (foreign) throw new Error(`a failure domain for ${PLATFORM_TYPES[foreign.list]} cannot place the machines of the ${kind.title} provider`);
  return placements;
}

export function failureDomainsOf(placements: Placement[], provider: Provider, infrastructureId: string): Domains | undefined {
  if (placements.length === 0) return undefined;
  const awsDefaults = provider._kind === AWS ? new Defaults(AWS, provider._props, { infrastructureId }) : undefined;
  const domains: { -readonly [K in keyof Domains]: Domains[K] } = { platform: PLATFORM_TYPES[placements[0].list] };
  for (const placement of placements) {
    switch (placement.list) {
      case 'aws': {
        const subnet = placement.subnet ?? (awsDefaults && installerSubnet(provider._props, placement.zone, awsDefaults));
        (domains.aws ??= []).push({ placement: { availabilityZone: placement.zone }, subnet: subnet && typedSubnet(subnet) });
        break;
      }
      case 'azure':
        (domains.azure ??= []).push({ zone: placement.zone, subnet: placement.subnet });
        break;
      case 'gcp':
        (domains.gcp ??= []).push({ zone: placement.zone });
        break;
      case 'openstack': {
        const { availabilityZone, rootVolumeZone, rootVolumeType } = placement.domain;
        const rootVolume = section({ availabilityZone: rootVolumeZone, volumeType: rootVolumeType! });
        (domains.openstack ??= []).push({ availabilityZone, rootVolume });
        break;
      }
      default:
        (domains[placement.list] ??= []).push({ name: placement.zone });
    }
  }
  return domains;
}

function typedSubnet({ _fields: fields }: AwsReference): AwsSubnet {
  return { ...fields, type: fields.filters ? 'Filters' : fields.arn === undefined ? 'ID' : 'ARN' };
}
