// Model-labelled from gardenlet's ControllerInstallation controllers and gardener-operator's Extension controllers, release 1.149.
import { ACL, REF, extension, installation } from './manifests';
import { Life, stamped } from '../support/normal-life';

const conditions = (...entries: string[]) => stamped(...entries).map(entry => ({ ...entry, lastUpdateTime: entry.lastTransitionTime }));
const notFound = (name: string) => `ManagedResource.resources.gardener.cloud "${name}" not found`;
const UNCHECKED = 'condition ResourcesHealthy of managed resource garden/acl-eu1 is Unknown: The health checks have not yet been executed for the current set of resources.';

const VALID = 'Valid=True:RegistrationValid';
const INSTALLED = 'Installed=True:InstallationSuccessful';
const HEALTHY = 'Healthy=True:ControllerHealthy';
const ROLLING = 'Progressing=True:ControllerNotRolledOut';
const installed = (...entries: string[]) => ({ conditions: conditions(...entries) });
const RUNNING = installed(VALID, INSTALLED, HEALTHY, 'Progressing=False:ControllerRolledOut');

const ofInstallation: Life = {
  name: 'an installation',
  manifest: installation(),
  stages: [
    { what: 'is new' },
    {
      what: 'is checked before its chart is rendered',
      status: installed(...['Installed', 'Healthy', 'Progressing'].map(type => `${type}=Unknown:SeedReadError:${notFound('acl-eu1')}`)),
    },
    { what: 'is being applied', status: installed(VALID, 'Installed=False:InstallationPending', 'Healthy=False:ControllerNotHealthy', ROLLING) },
    { what: 'starts its pods', status: installed(VALID, INSTALLED, 'Healthy=False:ControllerNotHealthy:Deployment has no minimum availability', ROLLING) },
    { what: 'runs', health: 'healthy', status: RUNNING },
    { what: 'gets a new chart', status: installed(VALID, INSTALLED, `Healthy=False:ControllerNotHealthy:${UNCHECKED}`, ROLLING) },
    { what: 'replaces its pods', status: installed(VALID, INSTALLED, HEALTHY, ROLLING) },
    { what: 'has rolled', health: 'healthy', status: RUNNING },
  ],
};

const helm = { ociRepository: { ref: REF } };
const reported = (observedGeneration: number, ...entries: string[]) => ({ observedGeneration, conditions: conditions(...entries) });
const RECONCILED = 'Installed=True:ReconcileSuccessful';
const IN_GARDEN = ['RequiredRuntime=True:ExtensionRequired', 'RuntimeHealthy=True', 'AdmissionHealthy=True'];
const onSeeds = (generation: number, seeds: string) =>
  reported(generation, RECONCILED, ...IN_GARDEN, 'RequiredVirtual=True', `ControllerInstallationsHealthy=${seeds}`);

const ofExtension: Life = {
  name: 'an Extension',
  manifest: extension([ACL], {}, { admission: { runtimeCluster: { helm }, virtualCluster: { helm } } }),
  stages: [
    { what: 'is new' },
    { what: 'has no Garden', status: reported(1, 'Installed=False:NoGardenFound') },
    { what: 'waits for a priority class', status: reported(1, 'Installed=False:ReconcileFailed:priority class "gardener-garden-system-200" not found yet') },
    {
      what: 'waits for the Garden',
      status: reported(1, 'Installed=False:ReconcileFailed:garden is not yet successfully reconciled', `AdmissionHealthy=Unknown:ConditionCheckError:${notFound('a')}`),
    },
    {
      what: 'is not in the runtime cluster yet',
      status: reported(1, RECONCILED, IN_GARDEN[0], IN_GARDEN[2], `RuntimeHealthy=Unknown:ConditionCheckError:${notFound('extension-acl-garden')}`),
    },
    { what: 'serves the Garden', health: 'healthy', status: reported(1, RECONCILED, ...IN_GARDEN, 'RequiredVirtual=False') },
    { what: 'reaches a new seed', status: onSeeds(1, `False:SeedReadError:Seed: eu1: ${notFound('acl-eu1')}`) },
    { what: 'runs on the seeds', health: 'healthy', status: onSeeds(1, 'True') },
    { what: 'gets a new chart', edit: { spec: { deployment: { extension: { helm: { ociRepository: { ref: `${REF}-rc1` } } } } } } },
    { what: 'rolls in the runtime cluster', status: reported(2, RECONCILED, IN_GARDEN[0], 'RuntimeHealthy=False:DeploymentProgressing', 'AdmissionHealthy=False:OutdatedStatus') },
    { what: 'has a newer registration than its seeds', status: onSeeds(2, 'False:OutdatedControllerRegistration') },
    { what: 'is applied on a seed', status: onSeeds(2, 'False:InstallationPending') },
    { what: 'is not checked there yet', status: onSeeds(2, `False:ControllerNotHealthy:Seed: eu1: ${UNCHECKED}`) },
    { what: 'rolls within a grace period', status: onSeeds(2, 'Progressing:ControllerNotRolledOut') },
    { what: 'rolls on a seed', status: onSeeds(2, 'False:ControllerNotRolledOut') },
    { what: 'has rolled', health: 'healthy', status: onSeeds(2, 'True') },
  ],
};

export const GARDENER_LIVES = [ofInstallation, ofExtension];
