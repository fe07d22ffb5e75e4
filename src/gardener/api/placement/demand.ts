import { Landscape } from './landscape';
import { BACKUP_KINDS, Need, isWorkerless, listedExtensions, needsAt, needsOf } from './needs';
import { listAt, stringAt } from '../../../manifest/json';
import { Manifest, formatIdentity, identify } from '../../../manifest/manifest';
import { isDeleting, nameOf } from '../registration';
import { BACKUP_BUCKET, BACKUP_ENTRY, PROVIDER_KINDS, SHOOT } from '../vocabulary';

/** Every `kind/type` that is needed on a seed, with the first object that needs it. */
export function demandOn(seed: Manifest, landscape: Landscape): Map<string, string> {
  const demand = new Map<string, string>();
  const add = (user: Manifest, needs: readonly Pick<Need, 'pair' | 'disabled'>[]): void => {
    for (const { pair, disabled } of needs) {
      if (!disabled && !demand.has(pair)) demand.set(pair, user === seed ? 'the seed' : formatIdentity(identify(user)));
    }
  };
  const name = nameOf(seed);

  // pkg/utils/gardener/seed.go
  if (!isDeleting(seed)) {
    add(seed, needsAt(seed, PROVIDER_KINDS, ['spec', 'provider', 'type']));
    add(seed, needsAt(seed, ['DNSRecord'], ['spec', 'dns', 'provider', 'type']));
    add(seed, [...listedExtensions(seed), ...autoEnabledFor(seed, 'seed', landscape)]);
  }
  for (const backup of [BACKUP_BUCKET, BACKUP_ENTRY].flatMap(kind => landscape.hostedOn(name, kind))) add(backup, needsOf(backup, landscape));

  // pkg/utils/gardener/shoot.go
  const forEveryShoot = [
    ...needsAt(seed, ['ControlPlane'], ['spec', 'provider', 'type']),
    ...needsAt(seed, BACKUP_KINDS, ['spec', 'backup', 'provider']),
    ...needsAt(seed, ['DNSRecord'], ['spec', 'dns', 'internal', 'type']),
  ];
  for (const shoot of landscape.hostedOn(name, SHOOT)) {
    const domain = stringAt(shoot, 'spec', 'dns', 'domain');
    const defaultDomain = listAt(seed, 'spec', 'dns', 'defaults').findIndex(entry => domain?.endsWith(`.${stringAt(entry, 'domain')}`));
    add(shoot, forEveryShoot);
    add(shoot, needsAt(seed, ['DNSRecord'], ['spec', 'dns', 'defaults', defaultDomain, 'type']));
    add(shoot, [...needsOf(shoot, landscape), ...autoEnabledFor(shoot, 'shoot', landscape)]);
  }
  return demand;
}

/** The extensions that a Seed or Shoot gets without listing them. */
function autoEnabledFor(user: Manifest, clusterType: 'seed' | 'shoot', landscape: Landscape): Pick<Need, 'pair'>[] {
  const disabled = listedExtensions(user).filter(need => need.disabled).map(({ pair }) => pair);
  const needsSupport = clusterType === 'shoot' && isWorkerless(user);
  return landscape.autoEnabled
    .filter(({ autoEnable, workerlessSupported }) => autoEnable.includes(clusterType) && (workerlessSupported || !needsSupport))
    .filter(({ pair }) => !disabled.includes(pair));
}
