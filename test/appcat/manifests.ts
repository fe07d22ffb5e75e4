export const PG = 'VSHNPostgreSQL';
export const REDIS = 'VSHNRedis';
export const MARIADB = 'VSHNMariaDB';
export const KEYCLOAK = 'VSHNKeycloak';
export const NEXTCLOUD = 'VSHNNextcloud';
export const FORGEJO = 'VSHNForgejo';
export const MINIO = 'VSHNMinio';
export const BUCKET = 'ObjectBucket';
export const SERVICES = [PG, REDIS, MARIADB, KEYCLOAK, NEXTCLOUD, FORGEJO, MINIO];

export const CNPG = { compositionRef: { name: 'vshnpostgrescnpg.vshn.appcat.vshn.io' } };
export const STACKGRES = { compositionRef: { name: 'vshnpostgres.vshn.appcat.vshn.io' } };

/** A claim that draws no finding, with these parameters and further fields of its spec. */
export function claim(kind: string, parameters: any = {}, spec: any = {}, name = 'ledger'): any {
  const hosted = [NEXTCLOUD, FORGEJO].includes(kind) && { service: { fqdn: ['app.example.org'], ...parameters.service } };
  return {
    apiVersion: kind === BUCKET ? 'appcat.vshn.io/v1' : 'vshn.appcat.vshn.io/v1',
    kind,
    metadata: { name, namespace: 'orchard' },
    spec: { parameters: { ...parameters, ...hosted }, writeConnectionSecretToRef: { name: `${name}-conn` }, ...spec },
  };
}

export function running(manifest: any, currentVersion: string): any {
  return { ...manifest, status: { currentVersion } };
}
