import { Kind } from '../../manifest/kind';

const VSHN = 'vshn.appcat.vshn.io';

export const POSTGRESQL: Kind = { group: VSHN, kind: 'VSHNPostgreSQL', plural: 'vshnpostgresqls', versions: ['v1'], namespaced: true };
export const REDIS: Kind = { group: VSHN, kind: 'VSHNRedis', plural: 'vshnredis', versions: ['v1'], namespaced: true };
export const MARIADB: Kind = { group: VSHN, kind: 'VSHNMariaDB', plural: 'vshnmariadbs', versions: ['v1'], namespaced: true };
export const KEYCLOAK: Kind = { group: VSHN, kind: 'VSHNKeycloak', plural: 'vshnkeycloaks', versions: ['v1'], namespaced: true };
export const NEXTCLOUD: Kind = { group: VSHN, kind: 'VSHNNextcloud', plural: 'vshnnextclouds', versions: ['v1'], namespaced: true };
export const FORGEJO: Kind = { group: VSHN, kind: 'VSHNForgejo', plural: 'vshnforgejoes', versions: ['v1'], namespaced: true };
export const MINIO: Kind = { group: VSHN, kind: 'VSHNMinio', plural: 'vshnminios', versions: ['v1'], namespaced: true };
export const OBJECT_BUCKET: Kind = { group: 'appcat.vshn.io', kind: 'ObjectBucket', plural: 'objectbuckets', versions: ['v1'], namespaced: true };

export const KINDS = [POSTGRESQL, REDIS, MARIADB, KEYCLOAK, NEXTCLOUD, FORGEJO, MINIO, OBJECT_BUCKET];
