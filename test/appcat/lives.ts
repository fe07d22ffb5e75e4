// Model-labelled from the claim reconciler of Crossplane 1.20.1. It retries a write conflict without setting a condition.
import { BUCKET, CNPG, PG, claim } from './manifests';
import { Life, Stage, stamped } from '../support/normal-life';

const SYNCED = 'Synced=True:ReconcileSuccess';
const WAITING = { conditions: stamped(SYNCED, 'Ready=False:Waiting:Claim is waiting for composite resource to become Ready') };
const AVAILABLE = { conditions: stamped(SYNCED, 'Ready=True:Available') };

const paused = (value: string | null) => ({ metadata: { annotations: { 'crossplane.io/paused': value } } });
const parameters = (fields: any) => ({ spec: { parameters: fields } });

const CREATION: Stage[] = [
  { what: 'is new' },
  { what: 'waits for its composite', status: WAITING },
  { what: 'is provisioned', health: 'healthy', status: AVAILABLE },
];

export const CLAIM_LIVES: Life[] = [
  {
    name: 'a PostgreSQL',
    manifest: claim(PG, {}, CNPG),
    stages: [
      ...CREATION,
      { what: 'gains a user', edit: parameters({ service: { access: [{ user: 'shop' }] } }), status: WAITING },
      { what: 'has the user', health: 'healthy', status: AVAILABLE },
      { what: 'is paused', health: 'suspended', edit: paused('true'), status: { conditions: stamped('Synced=False:ReconcilePaused', 'Ready=True:Available') } },
      { what: 'is no longer paused', edit: paused(null) },
      { what: 'is reconciled again', health: 'healthy', status: AVAILABLE },
      { what: 'is scaled to zero', health: 'suspended', edit: parameters({ instances: 0 }), status: WAITING },
      { what: 'is scaled up', edit: parameters({ instances: 2 }) },
      { what: 'runs again', health: 'healthy', status: AVAILABLE },
    ],
  },
  { name: 'a bucket', manifest: claim(BUCKET), stages: CREATION },
];
